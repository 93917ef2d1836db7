/* A burst reaches the GPU as one record, from which transform feedback writes its particles straight into the pool. */
#include "renderer_gl/particles/effectinfo_pass.h"

#include "renderer_gl/gpu/attributes.h"
#include "renderer_gl/gpu/texture.h"
#include "renderer_gl/particles/effectinfo_atlas.h"
#include "renderer_gl/particles/effectinfo_layers.h"
#include "renderer_gl/particles/gpu_particle_pool.h"

#include <stdlib.h>

enum { DARKENING = 1 << GPU_PARTICLE_DRAW_SWITCH_COUNT };
enum { TABLE_UNIT = 1, RECORDS_UNIT };
enum { DRAWN_TABLE_UNIT = GPU_PARTICLE_DRAW_SAMPLER_COUNT, ATLAS_UNIT, PALETTE_UNIT };
enum { RECORD_TEXELS = sizeof(EffectinfoRecord) / 16 };

typedef struct {
    GpuParticlePool pool;
    uint32_t version; /* of the layers that `table` was built from */
    Handle atlas_id;
    GLuint table, atlas, records_texture;
    Stream records;
    size_t record_count;
} EffectinfoPass;

static const Shader birth_shader = {
    "effectinfo_birth.vert", .samplers = {GPU_PARTICLE_WORLD_SAMPLERS, "table", "records"},
    .uniforms = {GPU_PARTICLE_WORLD_UNIFORMS, "record_count"}, .feedback = {GPU_PARTICLE_FEEDBACK}};
static const Shader step_shader = {"effectinfo_step.vert", .samplers = {GPU_PARTICLE_WORLD_SAMPLERS, "table"},
                                   .uniforms = {GPU_PARTICLE_STEP_UNIFORMS}, .feedback = {GPU_PARTICLE_FEEDBACK}};
static const Shader draw_shader = {
    "effectinfo.vert", "effectinfo.frag", .switches = {GPU_PARTICLE_DRAW_SWITCHES, "DARKENING"},
    .samplers = {GPU_PARTICLE_DRAW_SAMPLERS, "table", "atlas", "palette"}, .uniforms = {GPU_PARTICLE_DRAW_UNIFORMS}};

static void destroy(void *self, Gpu *gpu)
{
    EffectinfoPass *pass = self;
    gpu_particle_pool_free(&pass->pool, gpu);
    stream_free(&pass->records);
    gpu_delete_texture(gpu, &pass->table);
    gpu_delete_texture(gpu, &pass->atlas);
    gpu_delete_texture(gpu, &pass->records_texture);
}

static void set_palette(void *self, Gpu *gpu)
{
    EffectinfoPass *pass = self;
    gpu_delete_texture(gpu, &pass->atlas);
}

static void release(void *self, Gpu *gpu)
{
    EffectinfoPass *pass = self;
    gpu_particle_pool_release(&pass->pool, gpu);
    pass->version = 0;
}

static GLuint make_atlas(Gpu *gpu, const Picture *picture)
{
    const Image image = picture ? picture->image : (Image){EFFECTINFO_ATLAS_SIDE, EFFECTINFO_ATLAS_SIDE};
    const size_t texels = (size_t)image.width * (size_t)image.height;
    uint8_t *rgba = malloc(4 * texels);
    if (!rgba)
        return 0;
    if (picture)
        texels_expand(image, &gpu->palette, EXPAND_HOLES, rgba);
    else
        effectinfo_atlas_paint(rgba);
    texels_premultiply(rgba, texels);
    const GLuint texture = texture_from_texels(gpu, rgba, image.width, image.height, TEXTURE_MIPMAPS);
    free(rgba);
    return texture;
}

/* False when memory runs out. */
static bool follow(EffectinfoPass *pass, Gpu *gpu, const EffectinfoParticles *effectinfo)
{
    const Handle atlas_id = effectinfo->atlas ? effectinfo->atlas->id : (Handle){0};
    if (!pass->atlas || !handle_equal(pass->atlas_id, atlas_id)) {
        gpu_delete_texture(gpu, &pass->atlas);
        pass->atlas = make_atlas(gpu, effectinfo->atlas);
        pass->atlas_id = atlas_id;
    }
    size_t lines;
    float *table = pass->version != effectinfo->version ? effectinfo_table_build(effectinfo, &lines) : NULL;
    if (table) {
        gpu_edit_texture(gpu, GL_TEXTURE_2D, &pass->table);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, EFFECTINFO_TABLE_WIDTH, (GLsizei)lines, 0, GL_RGBA, GL_FLOAT, table);
        gpu->stats.bytes_uploaded += lines * EFFECTINFO_TABLE_WIDTH * 4 * sizeof *table;
        pass->version = effectinfo->version;
    }
    free(table);
    return pass->atlas && pass->version == effectinfo->version;
}

static bool is_wanted(const Scene *scene)
{
    return scene->effectinfo && scene->model_settings->particle_shape != PARTICLES_OFF;
}

static void warm_shaders(Gpu *gpu, const Scene *scene)
{
    program_warm(gpu, &birth_shader, 0);
    program_warm(gpu, &step_shader, 0);
    gpu_particle_shader_warm(gpu, scene, &draw_shader, frame_translucent_variant(scene));
    gpu_particle_shader_warm(gpu, scene, &draw_shader, frame_variant(scene) | DARKENING);
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    if (!is_wanted(settings))
        return true;
    warm_shaders(gpu, settings);
    return follow(self, gpu, settings->effectinfo) || error_out_of_memory(error);
}

static void take_bursts(EffectinfoPass *pass, const Gpu *gpu, const Scene *scene)
{
    GpuParticlePool *pool = &pass->pool;
    const EffectinfoParticles *effectinfo = scene->effectinfo;
    const size_t most_records = (size_t)gpu->limits.buffer_texels / RECORD_TEXELS;
    for (size_t i = 0; i < effectinfo->burst_count && pass->record_count < most_records; i++) {
        const EffectinfoBurst *burst = &effectinfo->bursts[i];
        const EffectLayer *layer = &effectinfo->layers[burst->layer];
        const GpuParticleBatch batch = {(uint32_t)size_min(burst->count, pool->room),
                                        effectinfo_extent(burst, layer, scene->model_settings->gravity),
                                        effectinfo_draws(layer)};
        const EffectinfoRecord record =
            effectinfo_record(burst, pool->born, batch.count, gpu_particle_pool_age(pool, burst->time));
        size_t offset;
        if (!stream_put(&pass->records, &record, sizeof record, 16, &offset))
            return;
        if (gpu_particle_pool_add(pool, batch, burst->time))
            pass->record_count++;
        else
            pass->records.bytes.count = offset;
    }
}

static void spawn(EffectinfoPass *pass, Gpu *gpu, const Scene *scene)
{
    GpuParticlePool *pool = &pass->pool;
    const size_t offset = gpu_particle_pool_admit(pool, gpu);
    stream_upload(gpu, &pass->records);
    stream_view(gpu, &pass->records, GL_RGBA32F, &pass->records_texture);
    const Program *program = program_use(gpu, &birth_shader, 0);
    if (!program)
        return;
    gpu_particle_world_bind(&pool->world, gpu, scene, program);
    glUniform1i(program->uniforms[GPU_PARTICLE_WORLD_UNIFORM_COUNT], (GLint)pass->record_count);
    gpu_bind_texture(gpu, TABLE_UNIT, GL_TEXTURE_2D, pass->table, SAMPLER_NEAREST);
    gpu_bind_texture(gpu, RECORDS_UNIT, GL_TEXTURE_BUFFER, pass->records_texture, SAMPLER_NEAREST);
    gpu_bind_vertex_array(gpu, gpu->no_vertices);
    glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, gpu_particle_pool_buffer(pool), (GLintptr)offset,
                      (GLsizeiptr)(pool->born * sizeof(GpuParticle)));
    attributes_capture(gpu, 0, pool->born, 1);
}

static void advance(void *self, Gpu *gpu, const Scene *scene, ParticleCounts *particles)
{
    EffectinfoPass *pass = self;
    GpuParticlePool *pool = &pass->pool;
    const bool wanted = is_wanted(scene);
    if (wanted && pass->version != scene->effectinfo->version) {
        pool->batches.count = 0;
        warm_shaders(gpu, scene);
    }
    gpu_particle_pool_begin(pool, gpu, scene, particles, wanted && follow(pass, gpu, scene->effectinfo));
    pass->record_count = 0;
    if (pool->room > 0)
        take_bursts(pass, gpu, scene);
    gpu_particle_pool_count(pool, gpu, particles);
    if (pool->batches.count == 0)
        return;
    if (pool->born > 0)
        spawn(pass, gpu, scene);
    gpu_bind_texture(gpu, TABLE_UNIT, GL_TEXTURE_2D, pass->table, SAMPLER_NEAREST);
    gpu_particle_pool_step(pool, gpu, scene, &step_shader);
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    const GpuParticlePool *pool = &((const EffectinfoPass *)self)->pool;
    for (size_t i = 0; i < pool->batches.count; i++)
        gpu_particle_batch_collect(pool, i, pool->batches.items[i].traits & EFFECTINFO_BLENDED, frame);
}

static void bind_looks(const EffectinfoPass *pass, Gpu *gpu)
{
    gpu_bind_texture(gpu, DRAWN_TABLE_UNIT, GL_TEXTURE_2D, pass->table, SAMPLER_NEAREST);
    gpu_bind_texture(gpu, ATLAS_UNIT, GL_TEXTURE_2D, pass->atlas, SAMPLER_TRILINEAR);
    gpu_bind_texture(gpu, PALETTE_UNIT, GL_TEXTURE_2D, gpu->palette_texture, SAMPLER_NEAREST);
}

/* Darkening multiplies, and so needs no order. */
static void darken(EffectinfoPass *pass, Gpu *gpu, const Frame *frame)
{
    GpuParticlePool *pool = &pass->pool;
    for (size_t i = 0; i < pool->batches.count; i++)
        if (pool->batches.items[i].traits & EFFECTINFO_DARKENING &&
            gpu_particle_batch_in_view(&pool->batches.items[i], frame))
            gpu_particle_pool_queue(pool, &pool->batches.items[i]);
    bind_looks(pass, gpu);
    gpu_particle_pool_draw(pool, gpu, frame, &draw_shader, DARKENING,
                           (DrawState){BLEND_DARKEN, DEPTH_TEST, BIAS_NEARER, .two_sided = true});
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    EffectinfoPass *pass = self;
    if (stage == STAGE_DECALS && pass->pool.batches.count > 0)
        darken(pass, gpu, frame);
}

static void draw_translucent(void *self, Gpu *gpu, const Frame *frame, const Translucent *items, size_t count)
{
    EffectinfoPass *pass = self;
    bind_looks(pass, gpu);
    gpu_particle_pool_draw_translucent(&pass->pool, gpu, frame, &draw_shader, items, count);
}

const PassType effectinfo_pass = {
    .size = sizeof(EffectinfoPass),
    .destroy = destroy,
    .set_palette = set_palette,
    .upload = upload,
    .release = release,
    .advance = advance,
    .collect = collect,
    .draw = draw,
    .draw_translucent = draw_translucent,
};
