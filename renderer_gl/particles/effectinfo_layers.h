/* Packs effectinfo.txt's layers and bursts as glsl/particles/effectinfo_layers.glsl reads them, and works out a burst's
 * bounds and lifetime. No GL. */
#pragma once

#include "engine/scene/effectinfo_particles.h"
#include "renderer_gl/particles/gpu_particle_effects.h"

enum { EFFECTINFO_TABLE_WIDTH = 1024 };

/* Builds the table of cells and layers, in rows of EFFECTINFO_TABLE_WIDTH RGBA texels. The caller frees it. NULL when
 * memory runs out. */
float *effectinfo_table_build(const EffectinfoParticles *effectinfo, size_t *lines);

/* One burst, as four texels. */
typedef struct {
    Vec3 origin;
    float first; /* among the GPU particles that are born in this frame */
    Vec3 span;
    float layer;
    Vec3 velocity;
    float age;
    float count, seed;
    float colour; /* for weather, 1 more than a palette index; otherwise 0 */
    float life;
} EffectinfoRecord;

EffectinfoRecord effectinfo_record(const EffectinfoBurst *burst, size_t first, uint32_t count, float age);
GpuParticleExtent effectinfo_extent(const EffectinfoBurst *burst, const EffectLayer *layer, float gravity);

/* The kinds of draw that a layer's particles may need. */
enum { EFFECTINFO_BLENDED = 1 << 0, EFFECTINFO_DARKENING = 1 << 1 };

unsigned effectinfo_draws(const EffectLayer *layer);
