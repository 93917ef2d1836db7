/* Scripted particles as glsl/particles/effectinfo_layers.glsl reads them, and what can be said of a burst beforehand.
 * No GL. */
#pragma once

#include "engine/scene/scripted_particles.h"
#include "renderer_gl/particles/gpu_particle_effects.h"

enum { SCRIPT_TABLE_WIDTH = 1024 };

/* The table of cells and layers, in lines of that many RGBA texels, for the caller to free. NULL when memory runs out.
 */
float *script_table_build(const ScriptedParticles *scripted, size_t *lines);

/* Four texels. */
typedef struct {
    Vec3 origin;
    float first; /* among the motes that are born in this frame */
    Vec3 span;
    float layer;
    Vec3 velocity;
    float age;
    float count, seed;
    float colour; /* for weather, 1 more than a palette index; otherwise 0 */
    float life;
} ScriptRecord;

ScriptRecord script_record(const ScriptedBurst *burst, size_t first, uint32_t count, float age);
MoteExtent script_extent(const ScriptedBurst *burst, const EffectLayer *layer, float gravity);

/* The draws that a layer's motes may take part in. */
enum { SCRIPT_BLENDED = 1 << 0, SCRIPT_DARKENING = 1 << 1 };

unsigned script_draws(const EffectLayer *layer);
