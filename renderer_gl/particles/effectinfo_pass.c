/* A burst reaches the GPU as one record, from which transform feedback writes its particles straight into the pool. */
#include "renderer_gl/particles/effectinfo_pass.h"

#include "renderer_gl/gpu/attributes.h"
#include "renderer_gl/gpu/texture.h"
#include "renderer_gl/particles/effectinfo_atlas.h"
#include "renderer_gl/particles/effectinfo_bursts.h"
#include "renderer_gl/particles/effectinfo_layers.h"
#include "renderer_gl/particles/effectinfo_sieve.h"

#include <stdlib.h>

enum { DARKENING = 1 << GPU_PARTICLE_DRAW_SWITCH_COUNT, TILED = DARKENING << 1, DRAWS_SCRIPTS = TILED << 1 };
enum { SCRIPTS = 1 << 0, CHILDREN = 1 << 1, DRIFTING = 1 << 2 };
enum { TABLE_UNIT = 1, RECORDS_UNIT, PARENTS_UNIT = RECORDS_UNIT };
enum { DRAWN_TABLE_UNIT = GPU_PARTICLE_DRAW_SAMPLER_COUNT, ATLAS_UNIT, PALETTE_UNIT };
enum { RECORD_TEXELS = sizeof(EffectinfoRecord) / 16 };

typedef struct {
    Handle id;
    GLuint texture;
} ImageTexture;

typedef struct {
    GpuParticlePool pool;
    EffectinfoSieve sieve;
    uint32_t version;           /* of the layers that `table` was built from */
    ARRAY(ImageTexture) images; /* the atlas, and then the scripts' own */
    GLuint table, records_texture;
    Stream records;
    size_t record_count;
} EffectinfoPass;

static const Shader birth_shader = {
    "effectinfo_birth.vert", .switches = {"SCRIPTS"}, .samplers = {GPU_PARTICLE_WORLD_SAMPLERS, "table", "records"},
    .uniforms = {GPU_PARTICLE_WORLD_UNIFORMS, "record_count"}, .feedback = {GPU_PARTICLE_FEEDBACK}};
static const Shader step_shader = {"effectinfo_step.vert", .switches = {"SCRIPTS", "CHILDREN", "DRIFTING"},
                                   .samplers = {GPU_PARTICLE_WORLD_SAMPLERS, "table", "particles"},
                                   .uniforms = {GPU_PARTICLE_STEP_UNIFORMS}, .feedback = {GPU_PARTICLE_FEEDBACK}};
static const Shader draw_shader = {
    "effectinfo.vert", "effectinfo.frag", .switches = {GPU_PARTICLE_DRAW_SWITCHES, "DARKENING", "TILED", "SCRIPTS"},
    .samplers = {GPU_PARTICLE_DRAW_SAMPLERS, "table", "atlas", "palette"}, .uniforms = {GPU_PARTICLE_DRAW_UNIFORMS}};

static void drop_images(void *self, Gpu *gpu)
{
    EffectinfoPass *pass = self;
    for (size_t i = 0; i < pass->images.count; i++)
        gpu_delete_texture(gpu, &pass->images.items[i].texture);
}

static void destroy(void *self, Gpu *gpu)
{
    EffectinfoPass *pass = self;
    gpu_particle_pool_free(&pass->pool, gpu);
    effectinfo_sieve_free(&pass->sieve, gpu);
    stream_free(&pass->records);
    drop_images(pass, gpu);
    array_free(&pass->images);
    gpu_delete_texture(gpu, &pass->table);
    gpu_delete_texture(gpu, &pass->records_texture);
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

static bool follow_images(EffectinfoPass *pass, Gpu *gpu, const EffectinfoParticles *effectinfo)
{
    if (!array_extend(&pass->images, 1 + effectinfo->image_count))
        return false;
    for (size_t i = 0; i <= effectinfo->image_count; i++) {
        const Picture *picture = i == 0 ? effectinfo->atlas : effectinfo->images[i - 1].picture;
        const Handle id = picture ? picture->id : (Handle){0};
        ImageTexture *image = &pass->images.items[i];
        if (image->texture && handle_equal(image->id, id))
            continue;
        gpu_delete_texture(gpu, &image->texture);
        *image = (ImageTexture){id, make_atlas(gpu, picture)};
        if (!image->texture)
            return false;
    }
    return true;
}

/* False when memory runs out. */
static bool follow(EffectinfoPass *pass, Gpu *gpu, const EffectinfoParticles *effectinfo)
{
    size_t lines;
    float *table = pass->version != effectinfo->version ? effectinfo_table_build(effectinfo, &lines) : NULL;
    if (table) {
        gpu_edit_texture(gpu, GL_TEXTURE_2D, &pass->table);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, EFFECTINFO_TABLE_WIDTH, (GLsizei)lines, 0, GL_RGBA, GL_FLOAT, table);
        gpu->stats.bytes_uploaded += lines * EFFECTINFO_TABLE_WIDTH * 4 * sizeof *table;
        pass->version = effectinfo->version;
    }
    free(table);
    return follow_images(pass, gpu, effectinfo) && pass->version == effectinfo->version;
}

static bool is_wanted(const Scene *scene)
{
    return scene->effectinfo && scene->model_settings->particle_shape != PARTICLES_OFF;
}

static uint32_t birth_variant(const Scene *scene)
{
    return scene->effectinfo->image_count > 0 ? SCRIPTS : 0;
}

static uint32_t step_variant(const Scene *scene)
{
    return birth_variant(scene) | (scene->effectinfo->child_count > 0 ? CHILDREN : 0);
}

/* Only a script's layer has an image of its own. */
static uint32_t draw_switches(unsigned draws)
{
    return (draws & EFFECTINFO_TILED ? TILED : 0) | (draws >> EFFECTINFO_IMAGE_SHIFT ? DRAWS_SCRIPTS : 0);
}

static void warm_shaders(Gpu *gpu, const Scene *scene)
{
    program_warm(gpu, &birth_shader, birth_variant(scene));
    program_warm(gpu, &step_shader, step_variant(scene));
    if (gpu->extensions.is_software)
        program_warm(gpu, &step_shader, birth_variant(scene) | DRIFTING);
    unsigned needs[4] = {0}; /* by the two switches */
    for (size_t i = 0; i < scene->effectinfo->layer_count; i++) {
        const unsigned draws = effectinfo_draws(&scene->effectinfo->layers[i]);
        needs[draw_switches(draws) / TILED] |= draws;
    }
    for (uint32_t i = 0; i < COUNT_OF(needs); i++) {
        if (needs[i] & EFFECTINFO_BLENDED)
            gpu_particle_shader_warm(gpu, scene, &draw_shader, frame_translucent_variant(scene) | i * TILED);
        if (needs[i] & EFFECTINFO_DARKENING)
            gpu_particle_shader_warm(gpu, scene, &draw_shader, frame_variant(scene) | DARKENING | i * TILED);
    }
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    if (!is_wanted(settings))
        return true;
    warm_shaders(gpu, settings);
    return follow(self, gpu, settings->effectinfo) || error_out_of_memory(error);
}

static void spawn(EffectinfoPass *pass, Gpu *gpu, const Scene *scene)
{
    GpuParticlePool *pool = &pass->pool;
    const size_t offset = gpu_particle_pool_admit(pool, gpu);
    stream_upload(gpu, &pass->records);
    stream_view(gpu, &pass->records, GL_RGBA32F, &pass->records_texture);
    const Program *program = program_use(gpu, &birth_shader, birth_variant(scene));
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
    if (pool->room > 0)
        pass->record_count =
            effectinfo_bursts_take(scene, (size_t)gpu->limits.buffer_texels / RECORD_TEXELS, pool, &pass->records);
    gpu_particle_pool_count(pool, gpu, particles);
    if (pool->batches.count == 0)
        return;
    if (pool->born > 0)
        spawn(pass, gpu, scene);
    gpu_bind_texture(gpu, TABLE_UNIT, GL_TEXTURE_2D, pass->table, SAMPLER_NEAREST);
    gpu_bind_texture(gpu, PARENTS_UNIT, GL_TEXTURE_BUFFER, pool->textures[pool->current], SAMPLER_NEAREST);
    if (gpu->extensions.is_software)
        effectinfo_sieve_step(&pass->sieve, pool, gpu, scene, &step_shader, step_variant(scene),
                              birth_variant(scene) | DRIFTING);
    else
        gpu_particle_pool_step(pool, gpu, scene, &step_shader, step_variant(scene));
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    const GpuParticlePool *pool = &((const EffectinfoPass *)self)->pool;
    for (size_t i = 0; i < pool->batches.count; i++)
        gpu_particle_batch_collect(pool, i, pool->batches.items[i].traits & EFFECTINFO_BLENDED, frame);
}

/* Batches with the same looks can share a draw. */
static unsigned looks_of(const GpuParticleBatch *batch)
{
    return batch->traits & ~(unsigned)(EFFECTINFO_BLENDED | EFFECTINFO_DARKENING | EFFECTINFO_DRIFTS);
}

static void draw_queued(EffectinfoPass *pass, Gpu *gpu, const Frame *frame, unsigned looks, bool darkens)
{
    const unsigned image = looks >> EFFECTINFO_IMAGE_SHIFT;
    const bool sharp = image > 0 && frame->scene->effectinfo->images[image - 1].sharp;
    gpu_bind_texture(gpu, DRAWN_TABLE_UNIT, GL_TEXTURE_2D, pass->table, SAMPLER_NEAREST);
    gpu_bind_texture(gpu, ATLAS_UNIT, GL_TEXTURE_2D, pass->images.items[image].texture,
                     sharp ? SAMPLER_NEAREST : SAMPLER_BILINEAR);
    gpu_bind_texture(gpu, PALETTE_UNIT, GL_TEXTURE_2D, gpu->palette_texture, SAMPLER_NEAREST);
    const uint32_t switches = (darkens ? DARKENING : 0) | draw_switches(looks);
    const DrawState state = darkens ? (DrawState){BLEND_DARKEN, DEPTH_TEST, BIAS_NEARER, .two_sided = true}
                                    : (DrawState){frame->blend, DEPTH_TEST, .two_sided = true};
    if (gpu->extensions.is_software)
        effectinfo_sieve_draw(&pass->sieve, &pass->pool, gpu, frame, &draw_shader, switches, state);
    else
        gpu_particle_pool_draw(&pass->pool, gpu, frame, &draw_shader, switches, state);
}

/* Queues a batch, after drawing those that are queued if their `*looks` differ. */
static void queue(EffectinfoPass *pass, Gpu *gpu, const Frame *frame, const GpuParticleBatch *batch, unsigned *looks,
                  bool darkens)
{
    if (looks_of(batch) != *looks && pass->pool.ranges.counts.count + pass->sieve.queued.count > 0)
        draw_queued(pass, gpu, frame, *looks, darkens);
    *looks = looks_of(batch);
    if (gpu->extensions.is_software)
        effectinfo_sieve_queue(&pass->sieve, batch);
    else
        gpu_particle_pool_queue(&pass->pool, batch);
}

/* Darkening multiplies, and so needs no order. */
static void darken(EffectinfoPass *pass, Gpu *gpu, const Frame *frame)
{
    const GpuParticlePool *pool = &pass->pool;
    unsigned looks = 0;
    for (size_t i = 0; i < pool->batches.count; i++)
        if (pool->batches.items[i].traits & EFFECTINFO_DARKENING &&
            gpu_particle_batch_in_view(&pool->batches.items[i], frame))
            queue(pass, gpu, frame, &pool->batches.items[i], &looks, true);
    draw_queued(pass, gpu, frame, looks, true);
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
    unsigned looks = 0;
    for (size_t i = 0; i < count; i++)
        queue(pass, gpu, frame, &pass->pool.batches.items[items[i].index], &looks, false);
    draw_queued(pass, gpu, frame, looks, false);
}

const PassType effectinfo_pass = {
    .size = sizeof(EffectinfoPass),
    .destroy = destroy,
    .set_palette = drop_images,
    .upload = upload,
    .release = release,
    .advance = advance,
    .collect = collect,
    .draw = draw,
    .draw_translucent = draw_translucent,
};
