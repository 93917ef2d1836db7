#include "renderer_gl/particles/gpu_particle_pass.h"

#include "renderer_gl/particles/gpu_particle_pool.h"

typedef struct {
    GpuParticlePool pool;
    GpuParticles born; /* in this frame */
    size_t born_offset;
} GpuParticlePass;

static const Shader step_shader = {"gpu_particle_step.vert", .samplers = {GPU_PARTICLE_WORLD_SAMPLERS},
                                   .uniforms = {GPU_PARTICLE_STEP_UNIFORMS}, .feedback = {GPU_PARTICLE_FEEDBACK}};
static const Shader draw_shader = {"gpu_particle.vert", "gpu_particle.frag", .switches = {GPU_PARTICLE_DRAW_SWITCHES},
                                   .samplers = {GPU_PARTICLE_DRAW_SAMPLERS}, .uniforms = {GPU_PARTICLE_DRAW_UNIFORMS}};

static void destroy(void *self, Gpu *gpu)
{
    GpuParticlePass *pass = self;
    gpu_particle_pool_free(&pass->pool, gpu);
    array_free(&pass->born);
}

static bool is_wanted(const ModelSettings *settings)
{
    return settings->particle_style == PARTICLES_ENHANCED && settings->particle_shape != PARTICLES_OFF;
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    if (is_wanted(settings->model_settings)) {
        program_warm(gpu, &step_shader, 0);
        gpu_particle_shader_warm(gpu, settings, &draw_shader, frame_translucent_variant(settings));
    }
    return true;
}

static void release(void *self, Gpu *gpu)
{
    GpuParticlePass *pass = self;
    gpu_particle_pool_release(&pass->pool, gpu);
}

static void take_bursts(GpuParticlePass *pass, const Gpu *gpu, const Scene *scene)
{
    GpuParticlePool *pool = &pass->pool;
    for (size_t i = 0; i < scene->bursts.count && pool->room > 0; i++) {
        const ParticleBurst *burst = &scene->bursts.items[i];
        const size_t first = pass->born.count;
        const GpuParticleExtent extent = gpu_particle_effect_spawn(
            burst, &gpu->palette, gpu_particle_pool_age(pool, burst->time), pool->room, &pass->born);
        if (!gpu_particle_pool_add(pool, (GpuParticleCloud){(uint32_t)(pass->born.count - first), extent}, burst->time))
            pass->born.count = first;
    }
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    GpuParticlePass *pass = self;
    GpuParticlePool *pool = &pass->pool;
    pass->born.count = 0;
    gpu_particle_pool_begin(pool, gpu, frame, is_wanted(frame->scene->model_settings));
    take_bursts(pass, gpu, frame->scene);
    if (pool->born > 0 &&
        !stream_put(&frame->stream, pass->born.items, pool->born * sizeof(GpuParticle), 16, &pass->born_offset))
        pool->born = pool->clouds.count = 0;
    gpu_particle_pool_count(pool, gpu, frame);
    for (size_t i = 0; i < pool->clouds.count; i++)
        gpu_particle_cloud_collect(pool, i, true, frame);
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    GpuParticlePass *pass = self;
    GpuParticlePool *pool = &pass->pool;
    if (stage != STAGE_SIMULATE)
        return;
    if (pool->born > 0) {
        const size_t offset = gpu_particle_pool_admit(pool, gpu);
        glBindBuffer(GL_COPY_READ_BUFFER, frame->stream.buffer);
        glBindBuffer(GL_COPY_WRITE_BUFFER, gpu_particle_pool_buffer(pool));
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)pass->born_offset, (GLintptr)offset,
                            (GLsizeiptr)(pool->born * sizeof(GpuParticle)));
    }
    gpu_particle_pool_step(pool, gpu, frame->scene, &step_shader);
}

static void draw_translucent(void *self, Gpu *gpu, const Frame *frame, const Translucent *items, size_t count)
{
    GpuParticlePass *pass = self;
    gpu_particle_pool_draw_translucent(&pass->pool, gpu, frame, &draw_shader, items, count);
}

const PassType gpu_particle_pass = {
    .size = sizeof(GpuParticlePass),
    .destroy = destroy,
    .upload = upload,
    .release = release,
    .collect = collect,
    .draw = draw,
    .draw_translucent = draw_translucent,
};
