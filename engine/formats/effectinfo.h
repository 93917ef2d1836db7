/* DarkPlaces' particle scripts: effectinfo.txt, and particlefont.txt, which cuts up their atlas. See docs/particles.md.
 *
 * A line that makes no sense is passed over with a warning, "NAME:LINE: cause". Every number in a result is finite and
 * within EFFECT_LARGEST_NUMBER of 0, and every cell exists. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/array.h"
#include "engine/base/error.h"
#include "engine/base/log.h"
#include "engine/base/name_map.h"
#include "engine/base/vec.h"

enum { EFFECT_MAX_LAYERS = 8192, EFFECT_NAME_SIZE = 64, EFFECT_CELLS = 256, EFFECT_LARGEST_NUMBER = 1 << 20 };

/* Cells of the standard atlas: the first of each run of eight, and then single ones. */
enum {
    CELL_SMOKE = 0,
    CELL_BULLET_MARK = 8,
    CELL_BLOOD_MARK = 16,
    CELL_BLOOD = 24,
    CELL_RING = 32,
    CELL_BEAM = 60,
    CELL_DROP = 61,
    CELL_BUBBLE = 62,
    CELL_DOT = 63,
};

/* glsl/particles/effectinfo_layers.glsl has these three lists too. */
typedef enum { LAYER_PLAIN, LAYER_RAIN, LAYER_SNOW, LAYER_BUBBLE, LAYER_BLOOD, LAYER_DECAL, LAYER_FLEETING } LayerKind;
typedef enum { LAYER_COVERS, LAYER_ADDS, LAYER_DARKENS } LayerBlend;
typedef enum { LAYER_BILLBOARD, LAYER_SPARK, LAYER_ORIENTED, LAYER_BEAM } LayerShape;

/* Each particle takes a value between the two. Either may be the larger. */
typedef struct {
    float from, to;
} LayerRange;

/* One `effect` block. Rates are for a second, angles in degrees, alphas out of 256, and colours from 0 to 1. */
typedef struct {
    uint32_t next; /* the same effect's next layer; 0 after its last */
    LayerKind kind;
    LayerBlend blend;
    LayerShape shape;
    bool only_underwater, only_dry;

    float count, absolute_count, trail_spacing;
    Vec3 origin_offset, relative_origin_offset, origin_jitter;
    Vec3 velocity_offset, relative_velocity_offset, velocity_jitter;
    float velocity_share; /* of the velocity that the effect is given */
    float gravity, bounce, air_friction, liquid_friction;

    Vec3 colours[2];
    LayerRange cells; /* whole numbers, from the first up to, but not including, the second, which is larger */
    LayerRange size, life, angle, spin;
    struct {
        LayerRange start;
        float fade;
    } alpha;
    float growth, stretch;

    /* What it leaves where it hits. Size and alpha multiply the particle's, and the colour does so with 0.5 as 1. */
    struct {
        bool left;
        Vec3 colours[2];
        LayerRange cells, size, alpha;
    } stain;

    struct {
        float radius, shrink, seconds;
        Vec3 colour;
    } light;
} EffectLayer;

/* A zeroed one is empty and ready. */
typedef struct {
    ARRAY(EffectLayer) layers;
    NameMap first_layers; /* by the effect's name */
    Arena names;
} EffectInfo;

/* What a block is before any line changes it. */
EffectLayer effectinfo_default_layer(void);
/* Adds a file's layers, to effects that are there already too. After a failure, those before it stay. */
bool effectinfo_parse(Bytes file, const char *name, const Log *log, EffectInfo *info, Error *error);
void effectinfo_free(EffectInfo *info);

/* A part of the atlas, in shares of its sides, from the top left. */
typedef struct {
    float left, top, right, bottom;
} EffectCell;

/* The standard eight rows of eight, each less a rim of one texel. The cells past them repeat CELL_DOT. */
void effectinfo_default_cells(int width, int height, EffectCell cells[EFFECT_CELLS]);
/* Changes the cells that a particlefont.txt names. */
bool effectinfo_parse_cells(Bytes file, const char *name, const Log *log, EffectCell cells[EFFECT_CELLS], Error *error);
