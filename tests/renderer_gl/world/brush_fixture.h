/* Builds a Bsp of flat rectangles in memory, in the arena of a GlFixture. */
#pragma once

#include "engine/formats/bsp/bsp.h"
#include "tests/renderer_gl/gl_fixture.h"

enum { TEST_MAP_ROOM = 2048, TEST_MAP_LUXELS = 1 << 21 };

/* Its arrays may be changed until it is uploaded. There is one leaf that is not solid, and no vis. */
typedef struct {
    GlFixture *gl;
    Model model;
    Bsp bsp;
    BspModel models[TEST_MAP_ROOM];
    BspFace faces[TEST_MAP_ROOM];
    BspPlane planes[TEST_MAP_ROOM];
    BspMapping mappings[TEST_MAP_ROOM];
    BspTexture textures[TEST_MAP_ROOM];
    Vec3 vertices[4 * TEST_MAP_ROOM];
    uint32_t corners[4 * TEST_MAP_ROOM];
    BspLeaf leafs[3];
    uint8_t *luxels;
} TestMap;

/* `slot` tells it from other models. */
TestMap *test_map_create(GlFixture *gl, uint32_t slot);
/* A texture of one palette index. `kind` is 0 or a SURFACE_ flag. */
uint32_t test_map_texture(TestMap *map, uint16_t kind, int width, int height, uint8_t index);
/* The pixels of one of a texture's levels, to paint on. */
uint8_t *test_map_pixels(TestMap *map, uint32_t texture, int level);
/* A 64 × 64 texture whose left and right halves differ, at every level. */
uint32_t test_map_halves(TestMap *map, uint16_t kind, uint8_t left, uint8_t right);

/* An unlit rectangle that is seen with its top left at `corner`, one texel to a unit from there. */
BspFace *test_map_face(TestMap *map, uint32_t texture, Vec3 corner, Vec3 across, Vec3 down);
/* One that faces the fixture's eye from x = `depth`, over these pixels of the view. */
BspFace *test_map_panel(TestMap *map, uint32_t texture, float depth, Rect pixels);
/* One that fills the view. */
BspFace *test_map_wall(TestMap *map, uint32_t texture, float depth);
/* Gives the newest face one more style, of one colour all over. Returns its luxels. */
uint8_t *test_map_light(TestMap *map, uint8_t style, uint8_t red, uint8_t green, uint8_t blue);
/* Later faces belong to a new submodel, whose number this returns. */
uint32_t test_map_submodel(TestMap *map);

/* Uploads the map and makes it the scene's world. */
void test_map_show(TestMap *map, const Replacement *replacements);
/* Adds an opaque entity at the origin to the scene. */
SceneEntity *test_map_entity(TestMap *map, uint32_t submodel);
/* An image of one colour. */
Image test_map_image(TestMap *map, int width, int height, Colour colour);
