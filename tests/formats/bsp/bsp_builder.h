/* Builds real BSP files in memory, from boxes and quads. Any failure fails the test.
 *
 *     BspBuilder map = {.entities = "{ \"classname\" \"worldspawn\" }"};
 *     const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15), {{.colour = {128, 128, 128}}}, 1};
 *     bsp_builder_box(&map, (Box){vec3(-256, -256, 0), vec3(256, 256, 256)}, CONTENTS_EMPTY, wall);  // a room
 *     bsp_builder_box(&map, (Box){vec3(64, 64, 0), vec3(128, 128, 16)}, CONTENTS_SOLID, wall);       // a step in it
 *     bsp_builder_next_model(&map);                                                                  // "*1"
 *     bsp_builder_box(&map, (Box){vec3(0, 0, 0), vec3(8, 64, 128)}, CONTENTS_SOLID, wall);
 *     temp_write(&temp, "id1/maps/test.bsp", bsp_builder_bytes(&map));  // or bsp_builder_model(&map)
 *     bsp_builder_free(&map);
 *
 * Each box fills its space with its contents, over the boxes before it. A model whose first box is CONTENTS_EMPTY
 * is carved out of solid; any other stands in the open. Faces appear wherever two contents meet, with the surface of
 * the later box, so rooms that touch are joined, and a liquid has a face on both sides of its top. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/writer.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/models/model.h"

typedef enum { BUILD_BSP29, BUILD_BSP2, BUILD_2PSB } BuiltFormat;

typedef struct {
    uint8_t style;
    uint8_t colour[3];
    Vec3 (*at)(Vec3 point); /* if set, gives the colour, from 0 to 255, of the luxel at that place */
} BuiltLightmap;

/* Textures are projected along the nearest axis, a texel to a unit, as a map editor does. */
typedef struct {
    uint32_t texture;
    BuiltLightmap lightmaps[BSP_FACE_STYLES];
    int lightmap_count; /* with none, a wall is black and a liquid is full bright; so is all, if no face has any */
} BuiltSurface;

typedef struct {
    Box box;
    int contents;
    BuiltSurface surface;
    uint32_t model;
    int area;
} BuiltBox;

enum { BUILT_MAX_CORNERS = 8 };

typedef struct {
    Vec3 corners[BUILT_MAX_CORNERS];
    uint32_t corner_count;
    BuiltSurface surface;
    uint32_t model;
} BuiltPolygon;

typedef struct {
    const char *name;
    Bytes bytes;
} BuiltLump;

/* Starts zeroed. The fields down to `area` are the caller's to set. */
typedef struct {
    BuiltFormat format;
    const char *entities; /* NULL for a bare worldspawn */
    bool grey_only;       /* leave the colours (RGBLIGHTING) out */
    int luxel_size;       /* a power of two, written as LMSHIFT; 0 for the classic 16 units */
    bool has_vis;         /* a leaf then sees those of its own area */
    bool opaque_liquids;  /* and of those, only the ones with its own contents */
    int area;             /* of the boxes that are added next */

    ARRAY(BuiltBox) boxes;
    ARRAY(BuiltPolygon) polygons;
    ARRAY(BuiltLump) textures;
    ARRAY(BuiltLump) extensions;
    uint32_t last_model;
    Arena arena;
} BspBuilder;

/* These return the texture's index. NULL `pixels` leaves them out of the file. */
uint32_t bsp_builder_texture(BspBuilder *map, const char *name, int width, int height, const uint8_t *pixels);
/* 16 by 16, of one palette index. */
uint32_t bsp_builder_flat_texture(BspBuilder *map, const char *name, uint8_t colour);

/* Coordinates must be within ±30,000. */
void bsp_builder_box(BspBuilder *map, Box box, int contents, BuiltSurface surface);
/* A face at any angle that is only drawn: it blocks nothing, and lies on no node. Its corners are the top left, top
 * right, bottom right and bottom left as seen from the front, and its texture fits it once. */
void bsp_builder_quad(BspBuilder *map, const Vec3 corners[4], BuiltSurface surface);
/* The same for any convex face, whose corners run clockwise as seen from the front. */
void bsp_builder_polygon(BspBuilder *map, const Vec3 *corners, uint32_t count, BuiltSurface surface);
/* What is added next goes into a new brush model, whose index this returns. */
uint32_t bsp_builder_next_model(BspBuilder *map);
/* Adds a BSPX lump, from a copy of `bytes`. */
void bsp_builder_extension(BspBuilder *map, const char *name, Bytes bytes);

/* What these return lasts until bsp_builder_free. */
Bytes bsp_builder_bytes(BspBuilder *map);
/* The file, parsed. A test that hands several models to a renderer gives each an `id` of its own. */
Model *bsp_builder_model(BspBuilder *map);

void bsp_builder_free(BspBuilder *map);
