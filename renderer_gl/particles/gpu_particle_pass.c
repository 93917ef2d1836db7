#include "renderer_gl/particles/gpu_particle_pass.h"

#include "renderer_gl/particles/gpu_particle_pool.h"

typedef struct {
    MotePool pool;
    Motes born; /* in this frame */
    size_t born_offset;
} MotePass;

static const Shader step_shader = {"gpu_particle_step.vert", .samplers = {MOTE_WORLD_SAMPLERS},
                                   .uniforms = {MOTE_STEP_UNIFORMS}, .feedback = {MOTE_FEEDBACK}};
static const Shader draw_shader = {"gpu_particle.vert", "gpu_particle.frag", .switches = {MOTE_DRAW_SWITCHES},
                                   .samplers = {MOTE_DRAW_SAMPLERS}, .uniforms = {MOTE_DRAW_UNIFORMS}};

static void destroy(void *self, Gpu *gpu)
{
    MotePass *pass = self;
    mote_pool_free(&pass->pool, gpu);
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
        mote_shader_warm(gpu, settings, &draw_shader, frame_translucent_variant(settings));
    }
    return true;
}

static void release(void *self, Gpu *gpu)
{
    MotePass *pass = self;
    mote_pool_release(&pass->pool, gpu);
}

static void take_bursts(MotePass *pass, const Gpu *gpu, const Scene *scene)
{
    MotePool *pool = &pass->pool;
    for (size_t i = 0; i < scene->bursts.count && pool->room > 0; i++) {
        const ParticleBurst *burst = &scene->bursts.items[i];
        const size_t first = pass->born.count;
        const MoteExtent extent =
            mote_effect_spawn(burst, &gpu->palette, mote_pool_age(pool, burst->time), pool->room, &pass->born);
        if (!mote_pool_add(pool, (MoteCloud){(uint32_t)(pass->born.count - first), extent}, burst->time))
            pass->born.count = first;
    }
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    MotePass *pass = self;
    MotePool *pool = &pass->pool;
    pass->born.count = 0;
    mote_pool_begin(pool, gpu, frame, is_wanted(frame->scene->model_settings));
    take_bursts(pass, gpu, frame->scene);
    if (pool->born > 0 &&
        !stream_put(&frame->stream, pass->born.items, pool->born * sizeof(Mote), 16, &pass->born_offset))
        pool->born = pool->clouds.count = 0;
    mote_pool_count(pool, gpu, frame);
    for (size_t i = 0; i < pool->clouds.count; i++)
        mote_cloud_collect(pool, i, true, frame);
}

static void draw(void *self, Gpu *gpu, const Frame *frame, Stage stage)
{
    MotePass *pass = self;
    MotePool *pool = &pass->pool;
    if (stage != STAGE_SIMULATE)
        return;
    if (pool->born > 0) {
        const size_t offset = mote_pool_admit(pool, gpu);
        glBindBuffer(GL_COPY_READ_BUFFER, frame->stream.buffer);
        glBindBuffer(GL_COPY_WRITE_BUFFER, mote_pool_buffer(pool));
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)pass->born_offset, (GLintptr)offset,
                            (GLsizeiptr)(pool->born * sizeof(Mote)));
    }
    mote_pool_step(pool, gpu, frame->scene, &step_shader);
}

static void draw_translucent(void *self, Gpu *gpu, const Frame *frame, const Translucent *items, size_t count)
{
    MotePass *pass = self;
    mote_pool_draw_translucent(&pass->pool, gpu, frame, &draw_shader, items, count);
}

const PassType mote_pass = {
    .size = sizeof(MotePass),
    .destroy = destroy,
    .upload = upload,
    .release = release,
    .collect = collect,
    .draw = draw,
    .draw_translucent = draw_translucent,
};
