/* Steps and draws only those scripted particles that need it, for a renderer that runs on the CPU. Such a one runs
 * every branch of a shader for every particle, even one that is dead or not yet born, while to read the pool costs
 * nothing there. The picture is the same as without it. A zeroed sieve is ready. */
#pragma once

#include "renderer_gl/particles/gpu_particle_pool.h"

typedef ARRAY(uint32_t) SieveIndices;

typedef struct {
    SieveIndices indices, drifting;
    ARRAY(const GpuParticleBatch *) queued;
    GLuint index_buffer, vertex_array;
} EffectinfoSieve;

void effectinfo_sieve_free(EffectinfoSieve *sieve, Gpu *gpu);

/* Each of these stands in for the pool's function of the same name. `drifting_variant` is a cheaper one, for particles
 * that are born and never feel the world. */
void effectinfo_sieve_step(EffectinfoSieve *sieve, GpuParticlePool *pool, Gpu *gpu, const Scene *scene,
                           const Shader *shader, uint32_t variant, uint32_t drifting_variant);
void effectinfo_sieve_queue(EffectinfoSieve *sieve, const GpuParticleBatch *batch);
void effectinfo_sieve_draw(EffectinfoSieve *sieve, const GpuParticlePool *pool, Gpu *gpu, const Frame *frame,
                           const Shader *shader, uint32_t switches, DrawState state);
