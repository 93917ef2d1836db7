/* Particles whose state lives on the GPU, where transform feedback advances it. A pass brings the shaders that give
 * that state its meaning, and calls these functions in this order:
 *
 *     in `advance`:  begin; add, for each new batch; count; admit, and then write the new particles; step
 *     in `collect`:  gpu_particle_batch_collect, for each batch
 *     when drawing:  queue, for each batch to be shown; draw
 *
 * A zeroed pool is empty and ready. */
#pragma once

#include "renderer_gl/gpu/ranges.h"
#include "renderer_gl/particles/gpu_particle_effects.h"
#include "renderer_gl/particles/gpu_particle_world.h"
#include "renderer_gl/pass.h"

/* Steps have a fixed length, so that effects are the same at any frame rate. Drawing extrapolates between them. */
#define GPU_PARTICLE_STEP_SECONDS (1.0 / 60)

/* A step shader's and a draw shader's lists of uniforms, samplers and switches start with these. */
#define GPU_PARTICLE_STEP_UNIFORMS GPU_PARTICLE_WORLD_UNIFORMS, "stepping"
#define GPU_PARTICLE_FEEDBACK "next_position", "next_velocity", "next_look"
#define GPU_PARTICLE_DRAW_SWITCHES "SOFT"
#define GPU_PARTICLE_DRAW_SAMPLERS "particles", "view_depth"
#define GPU_PARTICLE_DRAW_UNIFORMS "lead"
enum { GPU_PARTICLE_DRAW_SWITCH_COUNT = 1, GPU_PARTICLE_DRAW_SAMPLER_COUNT = 2, GPU_PARTICLE_VERTICES = 6 };

/* Particles that were spawned together. The CPU tracks only the batch, never a single particle. */
typedef struct {
    uint32_t count;
    GpuParticleExtent extent;
    unsigned traits;          /* the pass's own */
    float unseen;             /* the seconds at the end of its life in which it only keeps its place in the pool */
    GpuParticleSize particle; /* for a pass that culls them one by one */

    uint32_t first, serial;
    double birth;
} GpuParticleBatch;

typedef struct {
    GLuint buffers[2], textures[2], vertex_array;
    int current;
    size_t capacity;
    size_t used, born; /* particles in the current buffer, dead ones too, and new ones to be appended */
    size_t room;       /* for more in this frame */
    uint32_t alive, serial;
    double time; /* that the buffer has been simulated to */
    GpuParticleWorld world;
    ARRAY(GpuParticleBatch) batches;
    VertexRanges ranges; /* queued for the next draw */
} GpuParticlePool;

void gpu_particle_pool_free(GpuParticlePool *pool, Gpu *gpu);
/* Drops every GPU particle, and the world. */
void gpu_particle_pool_release(GpuParticlePool *pool, Gpu *gpu);

/* Drops the batches that are dead, or all unless they are `wanted`, and sets `room`. */
void gpu_particle_pool_begin(GpuParticlePool *pool, Gpu *gpu, const Scene *scene, ParticleCounts *particles,
                             bool wanted);
/* The starting age of a particle that is born at `time`. It is never above 0, since missed steps cannot be made up. */
static inline float gpu_particle_pool_age(const GpuParticlePool *pool, double time)
{
    return (float)fmin(pool->time - time, 0);
}
/* Takes the batch's first five fields. Its count is at most `room`. False if it is empty, or memory runs out. */
bool gpu_particle_pool_add(GpuParticlePool *pool, GpuParticleBatch batch, double time);
/* Adds the live particles to the frame's totals. */
void gpu_particle_pool_count(const GpuParticlePool *pool, Gpu *gpu, ParticleCounts *particles);
bool gpu_particle_batch_in_view(const GpuParticleBatch *batch, const Frame *frame);
/* Call it for each batch. If the batch is in view, this requests the depth copy for soft particles, and adds it to the
 * translucent list if it is `translucent`. */
void gpu_particle_batch_collect(const GpuParticlePool *pool, size_t index, bool translucent, Frame *frame);

/* Makes room for the `born` GPU particles, and gives the offset in bytes at which they go into
 * gpu_particle_pool_buffer. */
size_t gpu_particle_pool_admit(GpuParticlePool *pool, Gpu *gpu);
static inline GLuint gpu_particle_pool_buffer(const GpuParticlePool *pool)
{
    return pool->buffers[pool->current];
}
/* How many steps are due. */
double gpu_particle_pool_due(const GpuParticlePool *pool, const Scene *scene);
/* Sets the program and the vertex array for them. False if the shader does not compile. */
bool gpu_particle_pool_start_step(GpuParticlePool *pool, Gpu *gpu, const Scene *scene, const Shader *shader,
                                  uint32_t variant);
/* Runs them on every GPU particle, and moves `time` on. */
void gpu_particle_pool_step(GpuParticlePool *pool, Gpu *gpu, const Scene *scene, const Shader *shader,
                            uint32_t variant);

/* Warms what gpu_particle_pool_draw may ask for. */
void gpu_particle_shader_warm(Gpu *gpu, const Scene *scene, const Shader *shader, uint32_t variant);
void gpu_particle_pool_queue(GpuParticlePool *pool, const GpuParticleBatch *batch);
/* The seconds since the last step. */
static inline float gpu_particle_pool_lead(const GpuParticlePool *pool, const Scene *scene)
{
    return (float)(scene->time - pool->time);
}
/* Sets all that a draw needs but its vertex array. False if the shader does not compile. */
bool gpu_particle_pool_start_draw(const GpuParticlePool *pool, Gpu *gpu, const Frame *frame, const Shader *shader,
                                  uint32_t switches, DrawState state);
/* Draws what was queued. */
void gpu_particle_pool_draw(GpuParticlePool *pool, Gpu *gpu, const Frame *frame, const Shader *shader,
                            uint32_t switches, DrawState state);
/* The whole of a pass's draw_translucent, where an item's index is a batch's. */
void gpu_particle_pool_draw_translucent(GpuParticlePool *pool, Gpu *gpu, const Frame *frame, const Shader *shader,
                                        const Translucent *items, size_t count);
