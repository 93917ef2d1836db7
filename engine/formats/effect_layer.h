/* One kind of scripted particle, as either effectinfo.txt or a script of FTEQW's describes it. Every number is finite.
 * Rates are for a second, angles in degrees, alphas out of 256, and colours from 0 to 1. */
#pragma once

#include "engine/base/vec.h"

/* glsl/particles/effectinfo_layers.glsl has these lists too. */
typedef enum { LAYER_PLAIN, LAYER_RAIN, LAYER_SNOW, LAYER_BUBBLE, LAYER_BLOOD, LAYER_DECAL, LAYER_FLEETING } LayerKind;
typedef enum { LAYER_COVERS, LAYER_ADDS, LAYER_DARKENS } LayerBlend;
typedef enum {
    LAYER_BILLBOARD,
    LAYER_SPARK,
    LAYER_ORIENTED,
    LAYER_BEAM,
    LAYER_LEVEL,  /* lies flat */
    LAYER_RIBBON, /* a band from each particle to the next */
    LAYER_TAIL,   /* a spark that lies behind its particle */
    LAYER_HAIR,   /* the same, one pixel wide */
} LayerShape;
typedef enum {
    SPAWN_BOX,
    SPAWN_BALL,
    SPAWN_SHELL,
    SPAWN_CLUSTER,
    SPAWN_RING,
    SPAWN_FIELD,
    SPAWN_TELEPORT,
    SPAWN_LAVA_SPLASH,
    SPAWN_SPIRAL,
    SPAWN_TRACER,
} LayerSpawn;
typedef enum { RAMP_NONE, RAMP_STEPS, RAMP_BLENDS, RAMP_ADDS } LayerRamp;
typedef enum { CHILD_ON_HIT, CHILD_AT_TIMES, CHILD_AS_TRAIL } ChildTrigger;

/* Each particle takes a value between the two. Either may be the larger. */
typedef struct {
    float from, to;
} LayerRange;

/* A part of an image, in shares of its sides, from the top left. */
typedef struct {
    float left, top, right, bottom;
} EffectCell;

/* Across the direction that an effect is given, and along it. */
typedef struct {
    float across, along;
} LayerSpread;

typedef struct {
    Vec3 colour;
    float alpha, size;
} RampStop;

/* The bit for one of a map's contents. Currents are water. */
static inline unsigned contents_bit(int contents)
{
    return 1U << (contents < 0 && contents >= -6 ? -contents - 1 : 2);
}

enum { IN_AIR = 1, IN_SOLID = 2, IN_WATER = 4, IN_SLIME = 8, IN_LAVA = 16, IN_SKY = 32, IN_ANYTHING = 63 };
enum { IN_FLUID = IN_WATER | IN_SLIME | IN_LAVA | IN_SKY };

/* Particles that others give off. Each of the parent's particles has `events` × `each` of them. */
typedef struct {
    uint32_t layer;
    uint32_t parent; /* 0 for the layer that lists it, and otherwise 1 more than an earlier place in that list */
    ChildTrigger trigger;
    uint32_t events, each;
    float start, interval, jitter; /* in the parent's age */
    unsigned barred;               /* the contents in which it is not born */
} LayerChild;

enum { LAYER_MOST_CHILDREN = 16, LAYER_MOST_DESCENDANTS = 1024, LAYER_LONGEST_CHAIN = 64 };

/* What only FTEQW's dialect has. A link to another layer is 0 for none. */
typedef struct {
    uint32_t texture; /* its place among those that the scripts name */
    uint32_t image;   /* set when that has been looked for: 1 more than its place among the images that are shown */
    EffectCell cell;  /* the first; `cells` counts those that follow it, at `cell_stride` */
    float cell_stride;

    LayerSpawn spawn;
    float spawn_values[2];
    LayerSpread place, push;
    LayerRange lead, share; /* of the effect's direction in the origin, and of its velocity in the particle's */
    bool plain_first, plain_last, reaches_end; /* of a trail: no scatter at that end, and a particle at its end */

    Vec3 friction;
    float fall, flurry;

    Vec3 colour_spread, colour_sync, colour_rate;
    float colour_seconds;
    uint32_t palette_first, palette_count; /* a count of 0 leaves the palette out */
    bool alternates_colours;
    LayerRamp ramp;
    uint32_t first_stop, stop_count; /* at least 1 for a ramp, and 2 for one that adds */
    float distance_growth;           /* 1 keeps its size on the screen, and 0 in the world */
    float least_length, least_stretch;
    float tiling, scroll; /* a ribbon's repeats in a unit, and in a second */

    float count_spread, chance, period, rain_frequency;
    bool per_frame, momentary; /* the latter lasts until its source next calls */
    bool stateless;            /* each piece of an entity's trail starts its pattern afresh */
    unsigned barred;
    uint32_t in_water;
    struct {
        uint32_t layer;
        float count, speed;
    } hit;
    struct {
        uint32_t layer;
        float start, interval, jitter; /* a negative interval lays a trail */
    } emit;
    uint32_t first_child, child_count;
    uint32_t first_sound, sound_count;
    float light_spread;
    Vec3 light_fade;

    const char *name; /* as SPACE.NAME; NULL for a block that joins another's chain */
    const char *file; /* where it is defined; NULL while it has only been named */
    int line;
    bool yields; /* to a script that the player asks for */
} LayerScript;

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

    bool is_script; /* of FTEQW's; otherwise `script` is zeroed */
    LayerScript script;
} EffectLayer;
