/* Turns a list of visible clusters into as few draws as their order allows. */
#pragma once

#include "renderer_gl/gpu/ranges.h"
#include "renderer_gl/lighting/dynamic_lights.h"
#include "renderer_gl/world/brush_model.h"
#include "renderer_gl/world/sky.h"

/* The switches of the brush shaders. The lowest two bits are a LightmapKind. */
enum {
    BRUSH_LIGHTMAP = 3,
    BRUSH_MOVING = 1 << 2, /* placed by an entity's record */
    BRUSH_FENCE = 1 << 3,
    BRUSH_LIQUID = 1 << 4,
    BRUSH_GLOW = 1 << 5,
    BRUSH_BLENDED = 1 << 6,
    BRUSH_FEW_LIGHTS = 1 << 7,
    BRUSH_MANY_LIGHTS = 1 << 8,
    BRUSH_ADJUSTED = 1 << 9, /* some classic switch is not at its default */
    BRUSH_SOFTWARE = 1 << 10,
    BRUSH_SKY = 1 << 11,
    BRUSH_SKYBOX = 1 << 12,
    BRUSH_FLAT_SKY = 1 << 13,
    BRUSH_WINDY_SKYBOX = BRUSH_SKYBOX | BRUSH_FLAT_SKY, /* a flat sky has no box, so this pair is free */
    BRUSH_SKY_ROOM = BRUSH_SKY | BRUSH_GLOW,            /* and no sky has a glow */
    BRUSH_WIRE = 1 << 14,
    BRUSH_HDR = 1 << 15,        /* light has no limit */
    BRUSH_REFLECTIVE = 1 << 16, /* a liquid, with the switches of the sky that it reflects */
};

/* Items that agree in all of this can share a draw. */
typedef struct {
    const BrushModel *model;
    const BrushLook *look;
    GLuint vertex_array;
    uint32_t variant;
    uint32_t texture; /* the first of a group, or an animation's frame */
    float alpha;      /* of a liquid */
    int directory;    /* the texel of the table from part to record; -1 if each item names its own record */
    bool animated, biased;
    LightSet lights;
} BrushMaterial;

typedef struct {
    BrushMaterial material;
    uint32_t first_index, index_count;
    int record;
    const VisibleRuns *visible; /* NULL to draw all of those indices */
} BrushItem;

/* How brush.vert places an entity. */
typedef struct {
    float rows[3][4];
    Vec3 tint;   /* multiplies its light */
    float alpha; /* negative if a liquid's own alpha applies */
} BrushRecord;

/* What a frame's draws share. Zeroed, it is ready. */
typedef struct {
    ARRAY(BrushItem) items;
    size_t most_runs; /* that the items' `visible` can hold together */
    Stream records;   /* BrushRecord, and directories of one float for each part; both are found by texel */
    DynamicLights lights;
    SkyCube sky;

    GLuint record_texture;
    size_t block_offset, styles_offset;
    IndexRanges ranges;
} BrushDraws;

/* The switches for a cluster that shows `texture`, but for those of placement, blending and dynamic light. */
uint32_t brush_variant(const BrushModel *model, const BrushLook *look, uint32_t texture, LightmapKind lightmap,
                       const Scene *scene);
/* Those of pixel_lights.h, for a cluster that has the switches `variant` so far. */
uint32_t brush_pixel_variant(const BrushModel *model, const BrushLook *look, uint32_t texture, uint32_t variant,
                             LightSet lights, const Scene *scene);
/* What a sky's switches become in a view that has a sky room. */
uint32_t brush_sky_room_variant(uint32_t sky_variant);
/* `variant` has the frame's switches too. Those with no dynamic light are compiled first. */
void brush_warm_program(Gpu *gpu, uint32_t variant);

/* False when memory runs out, and then nothing may be drawn. */
bool brush_draws_prepare(BrushDraws *draws, Gpu *gpu, Frame *frame);
/* Draws the items that `order` lists. With `wire`, as r_showtris shows them. */
void brush_draws_send(BrushDraws *draws, Gpu *gpu, const Frame *frame, const SortItem *order, size_t count, bool wire);
void brush_draws_free(BrushDraws *draws, Gpu *gpu);
