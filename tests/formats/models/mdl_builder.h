/* Builds real MDL files in memory. Any failure fails the test. What is returned lasts as long as `arena`. */
#pragma once

#include "engine/formats/models/mdl.h"
#include "engine/formats/models/model.h"

typedef struct {
    int s, t;
    bool on_seam;
} BuiltTexel;

typedef struct {
    uint32_t points[3]; /* clockwise from the front */
    bool on_back;
} BuiltTriangle;

/* With `ends` it is a group of `count` skins or poses; without, it is one. */
typedef struct {
    const uint8_t *pixels; /* NULL for a flat skin: image k of the group is then `colour` + k */
    uint8_t colour;
    const float *ends;
    uint32_t count;
} BuiltSkin;

typedef struct {
    const char *name;
    const MdlPoint *points; /* pose by pose */
    const float *ends;
    uint32_t count;
} BuiltFrame;

typedef struct {
    uint32_t flags;
    bool random_sync;
    Vec3 scale, origin;
    int skin_width, skin_height;
    const BuiltTexel *texels; /* one for each point */
    const BuiltTriangle *triangles;
    const BuiltSkin *skins;
    const BuiltFrame *frames;
    uint32_t point_count, triangle_count, skin_count, frame_count;
} MdlBuilder;

/* A box whose six sides have their own normals, and each show the whole 8 by 8 skin, which is flat. It has one frame
 * for each of `poses`, named box1, box2 and so on. Coordinates are whole numbers from -128 to 127.
 * Change any field before building. */
MdlBuilder mdl_builder_boxes(const Box *poses, uint32_t count, uint8_t colour, Arena *arena);

/* A ball of radius 32 about the origin, in `bands` bands of 2 × `bands` quads. Its skin is a chequerboard of greys,
 * wrapped round it with one seam. In its second frame, the point MDL_BALL_SPIKE stands out by half the radius. */
MdlBuilder mdl_builder_ball(uint32_t bands, Arena *arena);
#define MDL_BALL_SPIKE(bands) ((bands) / 2 * (2 * (bands) + 1) + (bands) / 2)

Bytes mdl_builder_bytes(const MdlBuilder *builder, Arena *arena);
/* The file, parsed. A test that hands several models to a renderer gives each an `id` of its own. */
Model *mdl_builder_model(const MdlBuilder *builder, Arena *arena);
