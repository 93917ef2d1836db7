/* Packs scripted layers and bursts as glsl/particles/effectinfo_layers.glsl reads them, and works out a burst's bounds
 * and lifetime. No GL. */
#pragma once

#include "engine/scene/effectinfo_particles.h"
#include "renderer_gl/particles/gpu_particle_effects.h"

enum { EFFECTINFO_TABLE_WIDTH = 1024 };

/* Builds the table of cells, layers and ramps, in rows of EFFECTINFO_TABLE_WIDTH RGBA texels. The caller frees it. NULL
 * when memory runs out. */
float *effectinfo_table_build(const EffectinfoParticles *effectinfo, size_t *lines);

/* One burst, as six texels. */
typedef struct {
    Vec3 origin;
    float first; /* among the GPU particles that are born in this frame */
    Vec3 span;
    float layer;
    Vec3 velocity;
    float age;
    float count, seed;
    float colour, life;
    Vec3 side;
    float form;
    float seconds, distance, colour_count;
    float barred;
} EffectinfoRecord;

EffectinfoRecord effectinfo_record(const EffectinfoBurst *burst, size_t first, uint32_t count, float age);
/* For children whose parents start at `first_parent` among those that are born in this frame. */
EffectinfoRecord effectinfo_child_record(const LayerChild *child, size_t first, uint32_t count, size_t first_parent,
                                         uint32_t seed);

/* `floor` is a height that nothing can fall below without hitting the world. */
typedef struct {
    float gravity, floor;
} EffectinfoSurroundings;

typedef struct {
    GpuParticleExtent extent;
    float top_speed;
} EffectinfoReach;

/* For a particle that lives for at most `seconds`. */
GpuParticleSize effectinfo_size(const EffectLayer *layer, float seconds);
EffectinfoReach effectinfo_reach(const EffectinfoBurst *burst, const EffectLayer *layer, EffectinfoSurroundings around);
EffectinfoReach effectinfo_child_reach(const EffectinfoReach *parent, const EffectLayer *parent_layer,
                                       const LayerChild *child, const EffectLayer *layer, float gravity);

/* The kinds of draw that a layer's particles may need, how they move, and above those bits its image: 0 is the atlas.
 */
enum {
    EFFECTINFO_BLENDED = 1 << 0,
    EFFECTINFO_DARKENING = 1 << 1,
    EFFECTINFO_TILED = 1 << 2,
    EFFECTINFO_DRIFTS = 1 << 3, /* it never feels the world */
    EFFECTINFO_IMAGE_SHIFT = 4
};

unsigned effectinfo_draws(const EffectLayer *layer);
