/* Motes on the GPU: particles with state, which transform feedback advances. A pass brings the shaders that give the
 * state its meaning, and in each frame calls
 *
 *     collect:         mote_pool_begin, mote_pool_add for each new cloud, mote_pool_count, mote_cloud_collect
 *     STAGE_SIMULATE:  mote_pool_admit, then writes the newborn there; mote_pool_step
 *     later:           mote_pool_queue for each cloud to be seen, mote_pool_draw
 *
 * A zeroed pool is empty and ready. */
#pragma once

#include "renderer_gl/frame.h"
#include "renderer_gl/gpu/ranges.h"
#include "renderer_gl/particles/gpu_particle_effects.h"
#include "renderer_gl/particles/gpu_particle_world.h"

/* Steps have a fixed length, so that effects are the same at any frame rate. The picture runs on between them. */
#define MOTE_STEP_SECONDS (1.0 / 60)

/* The lists of a shader that steps motes, and of one that draws them, start with these. */
#define MOTE_STEP_UNIFORMS MOTE_WORLD_UNIFORMS, "stepping"
#define MOTE_FEEDBACK "next_position", "next_velocity", "next_look"
#define MOTE_DRAW_SWITCHES "SOFT"
#define MOTE_DRAW_SAMPLERS "motes", "view_depth"
#define MOTE_DRAW_UNIFORMS "lead"
enum { MOTE_DRAW_SWITCH_COUNT = 1, MOTE_DRAW_SAMPLER_COUNT = 2 };

/* Motes that were born together. The CPU knows nothing of them one by one. */
typedef struct {
    uint32_t count;
    MoteExtent extent;
    unsigned traits; /* the pass's own */

    uint32_t first, serial;
    double birth;
} MoteCloud;

typedef struct {
    GLuint buffers[2], textures[2], vertex_array;
    int current;
    size_t capacity;
    size_t used, born; /* motes in the current buffer, dead ones too, and those that are to follow them */
    size_t room;       /* for more in this frame */
    uint32_t alive, serial;
    double time; /* that the buffer's state is for */
    MoteWorld world;
    ARRAY(MoteCloud) clouds;
    VertexRanges ranges; /* queued for the next draw */
} MotePool;

void mote_pool_free(MotePool *pool, Gpu *gpu);
/* Drops every mote, and the world. */
void mote_pool_release(MotePool *pool, Gpu *gpu);

/* Drops the clouds that are dead, or all unless they are `wanted`, and sets `room`. */
void mote_pool_begin(MotePool *pool, Gpu *gpu, Frame *frame, bool wanted);
/* The age to give a mote that is born at `time`. One from before the pool's clock cannot make up the steps. */
static inline float mote_pool_age(const MotePool *pool, double time)
{
    return (float)fmin(pool->time - time, 0);
}
/* Takes the cloud's first three fields. Its count is at most `room`. False if it is empty, or memory runs out. */
bool mote_pool_add(MotePool *pool, MoteCloud cloud, double time);
/* Adds the living to the frame's totals. */
void mote_pool_count(const MotePool *pool, Gpu *gpu, Frame *frame);
bool mote_cloud_in_view(const MoteCloud *cloud, const Frame *frame);
/* For each cloud. If it is in view, asks for the depth that softens it, and has it sorted if it is `translucent`. */
void mote_cloud_collect(const MotePool *pool, size_t index, bool translucent, Frame *frame);

/* Makes room for the `born` motes, and gives the offset in bytes at which they go into mote_pool_buffer. */
size_t mote_pool_admit(MotePool *pool, Gpu *gpu);
static inline GLuint mote_pool_buffer(const MotePool *pool)
{
    return pool->buffers[pool->current];
}
/* Runs the steps that are due. */
void mote_pool_step(MotePool *pool, Gpu *gpu, const Scene *scene, const Shader *shader);

/* Warms what mote_pool_draw may ask for. */
void mote_shader_warm(Gpu *gpu, const Scene *scene, const Shader *shader, uint32_t variant);
void mote_pool_queue(MotePool *pool, const MoteCloud *cloud);
/* Draws what was queued, six vertices to a mote. */
void mote_pool_draw(MotePool *pool, Gpu *gpu, const Frame *frame, const Shader *shader, uint32_t switches,
                    DrawState state);
/* The whole of a pass's draw_translucent, where an item's index is a cloud's. */
void mote_pool_draw_translucent(MotePool *pool, Gpu *gpu, const Frame *frame, const Shader *shader,
                                const Translucent *items, size_t count);
