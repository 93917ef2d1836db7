#include "renderer_gl/particles/gpu_particle_pass.h"

#include "renderer_gl/particles/gpu_particle_pool.h"

typedef struct {
    GpuParticlePool pool;
    GpuParticles born; /* in this frame */
    GLuint born_buffer;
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
    gpu_delete_buffer(&pass->born_buffer);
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
        if (!gpu_particle_pool_add(pool, (GpuParticleBatch){(uint32_t)(pass->born.count - first), extent}, burst->time))
            pass->born.count = first;
    }
}

/* The new particles go through fresh storage, since writing to the pool's buffer would wait for the GPU. */
static void upload_born(GpuParticlePass *pass, Gpu *gpu)
{
    GpuParticlePool *pool = &pass->pool;
    const size_t offset = gpu_particle_pool_admit(pool, gpu), size = pool->born * sizeof(GpuParticle);
    gpu_fill_buffer(gpu, GL_COPY_READ_BUFFER, &pass->born_buffer, pass->born.items, size, GL_STREAM_DRAW);
    glBindBuffer(GL_COPY_WRITE_BUFFER, gpu_particle_pool_buffer(pool));
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, (GLintptr)offset, (GLsizeiptr)size);
}

static void advance(void *self, Gpu *gpu, const Scene *scene, ParticleCounts *particles)
{
    GpuParticlePass *pass = self;
    GpuParticlePool *pool = &pass->pool;
    pass->born.count = 0;
    gpu_particle_pool_begin(pool, gpu, scene, particles, is_wanted(scene->model_settings));
    take_bursts(pass, gpu, scene);
    gpu_particle_pool_count(pool, gpu, particles);
    if (pool->born > 0)
        upload_born(pass, gpu);
    gpu_particle_pool_step(pool, gpu, scene, &step_shader, 0);
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    const GpuParticlePass *pass = self;
    for (size_t i = 0; i < pass->pool.batches.count; i++)
        gpu_particle_batch_collect(&pass->pool, i, true, frame);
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
    .advance = advance,
    .collect = collect,
    .draw_translucent = draw_translucent,
};
