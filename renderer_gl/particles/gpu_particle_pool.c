/* GPU particles lie in one of two buffers in the order of their birth. Each step of the simulation streams the live
 * batches into the other buffer, which also closes the gaps that the dead have left. */
#include "renderer_gl/particles/gpu_particle_pool.h"

#include "renderer_gl/gpu/attributes.h"

/* If time goes back by more than this, the game was rewound, and the particles are dropped. */
#define JITTER_SECONDS 0.25

enum { MOST_STEPS = 12, FIRST_CAPACITY = 4096, GPU_PARTICLE_TEXELS = sizeof(GpuParticle) / 16 };
enum { DRAW_SOFT = 1 << 0 };

static const Attribute attributes[] = {
    {0, 4, GL_FLOAT, offsetof(GpuParticle, position)},
    {1, 4, GL_FLOAT, offsetof(GpuParticle, velocity)},
    {2, 4, GL_FLOAT, offsetof(GpuParticle, colour)},
};
static const VertexLayout layout = LAYOUT_OF(GpuParticle, attributes, false);

void gpu_particle_pool_free(GpuParticlePool *pool, Gpu *gpu)
{
    for (int i = 0; i < 2; i++) {
        gpu_delete_texture(gpu, &pool->textures[i]);
        gpu_delete_buffer(&pool->buffers[i]);
    }
    gpu_delete_vertex_array(gpu, &pool->vertex_array);
    array_free(&pool->batches);
    vertex_ranges_free(&pool->ranges);
}

void gpu_particle_pool_release(GpuParticlePool *pool, Gpu *gpu)
{
    gpu_particle_world_free(&pool->world, gpu);
    pool->batches.count = 0;
}

static size_t most_particles(const Gpu *gpu)
{
    return (size_t)gpu->limits.buffer_texels / GPU_PARTICLE_TEXELS;
}

void gpu_particle_pool_begin(GpuParticlePool *pool, Gpu *gpu, const Scene *scene, ParticleCounts *particles,
                             bool wanted)
{
    const bool keeps = wanted && !scene->clear_particles && scene->time >= pool->time - JITTER_SECONDS;
    size_t kept = 0;
    particles->gpu -= pool->alive;
    pool->alive = 0;
    pool->born = 0;
    for (size_t i = 0; keeps && i < pool->batches.count; i++) {
        if (scene->time < pool->batches.items[i].birth + pool->batches.items[i].extent.life) {
            pool->alive += pool->batches.items[i].count;
            pool->batches.items[kept++] = pool->batches.items[i];
        }
    }
    pool->batches.count = kept;
    if (kept == 0) {
        pool->used = 0;
        pool->time = floor(scene->time / GPU_PARTICLE_STEP_SECONDS) * GPU_PARTICLE_STEP_SECONDS;
    }
    if (wanted)
        gpu_particle_world_follow(&pool->world, gpu, scene->world);
    const int allowed = scene->model_settings->max_particles - (int)(particles->classic + particles->gpu + pool->alive);
    pool->room = wanted ? size_min((size_t)int_max(allowed, 0), most_particles(gpu) - pool->used) : 0;
}

bool gpu_particle_pool_add(GpuParticlePool *pool, GpuParticleBatch batch, double time)
{
    batch.first = (uint32_t)(pool->used + pool->born);
    batch.serial = pool->serial++;
    batch.birth = fmax(time, pool->time);
    if (batch.count == 0 || !array_push(&pool->batches, batch))
        return false;
    pool->born += batch.count;
    pool->alive += batch.count;
    pool->room -= batch.count;
    return true;
}

void gpu_particle_pool_count(const GpuParticlePool *pool, Gpu *gpu, ParticleCounts *particles)
{
    particles->gpu += pool->alive;
    gpu->stats.particles += pool->alive;
}

bool gpu_particle_batch_in_view(const GpuParticleBatch *batch, const Frame *frame)
{
    return frame->scene->time < batch->birth + batch->extent.life - batch->unseen &&
           frustum_sees_sphere(&frame->frustum, batch->extent.centre, batch->extent.radius) &&
           !occlusion_hides_particles(frame->occlusion, frame->eye, batch->extent.centre, batch->extent.radius,
                                      batch->count);
}

void gpu_particle_batch_collect(const GpuParticlePool *pool, size_t index, bool translucent, Frame *frame)
{
    const GpuParticleBatch *batch = &pool->batches.items[index];
    if (!gpu_particle_batch_in_view(batch, frame))
        return;
    if (frame->settings->soft_particles && frame->scene->time < batch->birth + batch->extent.soft_life)
        frame->has_soft_particles = true;
    if (translucent)
        frame_add_translucent(frame, batch->extent.centre, batch->serial, (uint32_t)index);
}

static void allocate(GpuParticlePool *pool, Gpu *gpu, int which)
{
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &pool->buffers[which], NULL, pool->capacity * sizeof(GpuParticle),
                    GL_DYNAMIC_COPY);
    gpu_edit_texture(gpu, GL_TEXTURE_BUFFER, &pool->textures[which]);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, pool->buffers[which]);
}

size_t gpu_particle_pool_admit(GpuParticlePool *pool, Gpu *gpu)
{
    const size_t offset = pool->used * sizeof(GpuParticle);
    pool->used += pool->born;
    if (pool->used > pool->capacity) {
        pool->capacity = size_min(size_max(2 * pool->used, FIRST_CAPACITY), most_particles(gpu));
        allocate(pool, gpu, !pool->current);
        if (offset > 0) {
            glBindBuffer(GL_COPY_READ_BUFFER, pool->buffers[pool->current]);
            glBindBuffer(GL_COPY_WRITE_BUFFER, pool->buffers[!pool->current]);
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)offset);
        }
        allocate(pool, gpu, pool->current);
        pool->current = !pool->current;
    }
    return offset;
}

double gpu_particle_pool_due(const GpuParticlePool *pool, const Scene *scene)
{
    return pool->batches.count > 0 ? fmax(floor((scene->time - pool->time) / GPU_PARTICLE_STEP_SECONDS + 1e-6), 0) : 0;
}

bool gpu_particle_pool_start_step(GpuParticlePool *pool, Gpu *gpu, const Scene *scene, const Shader *shader,
                                  uint32_t variant)
{
    const Program *program = program_use(gpu, shader, variant);
    if (!program)
        return false;
    const double due = gpu_particle_pool_due(pool, scene), steps = fmin(due, MOST_STEPS);
    gpu_particle_world_bind(&pool->world, gpu, scene, program);
    glUniform4f(program->uniforms[GPU_PARTICLE_WORLD_UNIFORM_COUNT], (float)steps,
                (float)(due * GPU_PARTICLE_STEP_SECONDS / steps), scene->model_settings->gravity, 0);
    attributes_enable(gpu, &pool->vertex_array, &layout);
    attributes_point(&layout, pool->buffers[pool->current], 0);
    return true;
}

void gpu_particle_pool_step(GpuParticlePool *pool, Gpu *gpu, const Scene *scene, const Shader *shader, uint32_t variant)
{
    const double due = gpu_particle_pool_due(pool, scene);
    if (due == 0 || !vertex_ranges_reserve(&pool->ranges, pool->batches.count) ||
        !gpu_particle_pool_start_step(pool, gpu, scene, shader, variant))
        return;
    pool->used = 0;
    for (size_t i = 0; i < pool->batches.count; i++) {
        GpuParticleBatch *batch = &pool->batches.items[i];
        vertex_ranges_add(&pool->ranges, batch->first, batch->count);
        batch->first = (uint32_t)pool->used;
        pool->used += batch->count;
    }
    pool->current = !pool->current;
    pool->time += due * GPU_PARTICLE_STEP_SECONDS;
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, pool->buffers[pool->current]);
    attributes_begin_capture();
    vertex_ranges_draw(&pool->ranges, gpu, GL_POINTS);
    vertex_ranges_clear(&pool->ranges);
    attributes_end_capture();
}

void gpu_particle_shader_warm(Gpu *gpu, const Scene *scene, const Shader *shader, uint32_t variant)
{
    program_warm(gpu, shader, variant);
    if (scene->settings->soft_particles)
        program_warm(gpu, shader, variant | DRAW_SOFT);
}

void gpu_particle_pool_queue(GpuParticlePool *pool, const GpuParticleBatch *batch)
{
    vertex_ranges_add(&pool->ranges, GPU_PARTICLE_VERTICES * batch->first, GPU_PARTICLE_VERTICES * batch->count);
}

bool gpu_particle_pool_start_draw(const GpuParticlePool *pool, Gpu *gpu, const Frame *frame, const Shader *shader,
                                  uint32_t switches, DrawState state)
{
    const uint32_t variant = frame->variant | switches | (frame->soft_depth ? DRAW_SOFT : 0);
    const Program *program = program_use(gpu, shader, variant);
    if (!program)
        return false;
    glUniform1f(program->uniforms[0], gpu_particle_pool_lead(pool, frame->scene));
    gpu_set_state(gpu, state);
    gpu_bind_texture(gpu, 0, GL_TEXTURE_BUFFER, pool->textures[pool->current], SAMPLER_NEAREST);
    if (frame->soft_depth)
        gpu_bind_texture(gpu, 1, GL_TEXTURE_2D, frame->soft_depth, SAMPLER_LINEAR);
    return true;
}

void gpu_particle_pool_draw(GpuParticlePool *pool, Gpu *gpu, const Frame *frame, const Shader *shader,
                            uint32_t switches, DrawState state)
{
    if (pool->ranges.counts.count > 0 && gpu_particle_pool_start_draw(pool, gpu, frame, shader, switches, state)) {
        gpu_bind_vertex_array(gpu, gpu->no_vertices);
        vertex_ranges_draw(&pool->ranges, gpu, GL_TRIANGLES);
    }
    vertex_ranges_clear(&pool->ranges);
}

void gpu_particle_pool_draw_translucent(GpuParticlePool *pool, Gpu *gpu, const Frame *frame, const Shader *shader,
                                        const Translucent *items, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gpu_particle_pool_queue(pool, &pool->batches.items[items[i].index]);
    gpu_particle_pool_draw(pool, gpu, frame, shader, 0,
                           (DrawState){.blend = frame->blend, .depth = DEPTH_TEST, .two_sided = true});
}
