#include "renderer_gl/particles/particle_pass.h"

#include "renderer_gl/gpu/ranges.h"
#include "renderer_gl/gpu/texture.h"
#include "renderer_gl/particles/gpu_particle_effects.h"
#include "renderer_gl/particles/particle_pool.h"

/* The textures' layouts, which glsl/particles/particle.vert knows too. */
enum {
    RECORD_TEXTURE_WIDTH = 1024,
    PAGE_TEXELS = 2 * PARTICLE_PAGE,
    PAGES_IN_LINE = RECORD_TEXTURE_WIDTH / PAGE_TEXELS,
    TABLE_TEXTURE_WIDTH = 3 * 256,
    LINES_IN_ROW = PARTICLE_ROW / 256,
};

enum { ROUND = 1 << 0 };

/* Square particles are opaque, and need no sorting. Round ones have soft rims, and are blended batch by batch.
 * Either is a point: one vertex, and nothing to clip or to set up. */
typedef struct {
    ParticleTable table;
    ParticlePool pool;
    GLuint table_texture, colours, records;
    size_t pages_in_texture;
    VertexRanges ranges;
} ParticlePass;

static const Shader shader = {"particle.vert", "particle.frag", .switches = {"ROUND"},
                              .samplers = {"records", "table", "colours"}, .uniforms = {"state"}};

static bool create(void *self, Gpu *gpu, Error *error)
{
    ParticlePass *pass = self;
    particle_table_build(&pass->table);
    gpu_edit_texture(gpu, GL_TEXTURE_2D, &pass->table_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, TABLE_TEXTURE_WIDTH, PARTICLE_ROWS * LINES_IN_ROW, 0, GL_RGBA, GL_FLOAT,
                 pass->table.rows);
    glEnable(GL_PROGRAM_POINT_SIZE);
    return true;
}

static void destroy(void *self, Gpu *gpu)
{
    ParticlePass *pass = self;
    particle_pool_free(&pass->pool);
    vertex_ranges_free(&pass->ranges);
    gpu_delete_texture(gpu, &pass->table_texture);
    gpu_delete_texture(gpu, &pass->colours);
    gpu_delete_texture(gpu, &pass->records);
}

static void set_palette(void *self, Gpu *gpu)
{
    ParticlePass *pass = self;
    uint8_t colours[PARTICLE_COLOURS][4];
    particle_table_colours(&gpu->palette, colours);
    gpu_delete_texture(gpu, &pass->colours);
    pass->colours = texture_from_texels(gpu, colours[0], PARTICLE_COLOURS, 1, 0);
}

/* These particles never glow, so they do without dual-source blending, which is slower. */
static uint32_t without_glow(uint32_t variant)
{
    return variant & ~(uint32_t)(VARIANT_BLOOM | VARIANT_GLOWING);
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    if (settings->model_settings->particle_shape == PARTICLES_ROUND)
        program_warm(gpu, &shader, without_glow(frame_translucent_variant(settings)) | ROUND);
    else
        program_warm(gpu, &shader, without_glow(frame_variant(settings)));
    return true;
}

static void release(void *self, Gpu *gpu)
{
    ParticlePass *pass = self;
    particle_pool_clear(&pass->pool);
}

static void send_records(ParticlePass *pass, Gpu *gpu)
{
    const ParticlePool *pool = &pass->pool;
    const size_t pages = pool->records.count / PARTICLE_PAGE;
    gpu_edit_texture(gpu, GL_TEXTURE_2D, &pass->records);
    if (pages != pass->pages_in_texture) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, RECORD_TEXTURE_WIDTH, (GLsizei)(pages / PAGES_IN_LINE), 0,
                     GL_RGBA_INTEGER, GL_UNSIGNED_INT, pool->records.items);
        gpu->stats.bytes_uploaded += pool->records.count * sizeof(ParticleRecord);
        pass->pages_in_texture = pages;
        return;
    }
    for (size_t i = pool->first_unsent; i < pool->batches.count; i++) {
        const ParticleBatch *batch = &pool->batches.items[i];
        if (!batch->unsent)
            continue;
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)(batch->page % PAGES_IN_LINE * PAGE_TEXELS),
                        (GLint)(batch->page / PAGES_IN_LINE), (GLsizei)(2 * batch->records), 1, GL_RGBA_INTEGER,
                        GL_UNSIGNED_INT, &pool->records.items[batch->page * PARTICLE_PAGE]);
        gpu->stats.bytes_uploaded += batch->records * sizeof(ParticleRecord);
    }
}

static void turn_bright_field(ParticlePass *pass, Gpu *gpu, double time)
{
    const uint32_t row = particle_table_turn_field(&pass->table, time);
    const uint32_t count = pass->table.effects[BURST_BRIGHT_FIELD].count;
    gpu_edit_texture(gpu, GL_TEXTURE_2D, &pass->table_texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)(row * LINES_IN_ROW), (GLsizei)(3 * count), 1, GL_RGBA, GL_FLOAT,
                    pass->table.rows[row]);
    gpu->stats.bytes_uploaded += count * sizeof(ParticleEntry);
}

static void take_bursts(ParticlePass *pass, Gpu *gpu, const Scene *scene, const ParticleCounts *particles)
{
    const ModelSettings *settings = scene->model_settings;
    const ParticleLimits limits = {(uint32_t)int_max(settings->max_particles - (int)particles->gpu, 0),
                                   (uint32_t)int_min(gpu->limits.texture_size, 16384) * PAGES_IN_LINE};
    bool has_field = false;
    for (size_t i = 0; i < scene->bursts.count; i++) {
        const ParticleBurst *burst = &scene->bursts.items[i];
        if (settings->particle_style == PARTICLES_ENHANCED && gpu_particle_effect_replaces(burst))
            continue;
        particle_pool_add(&pass->pool, &pass->table, burst, scene->time, settings->gravity, limits);
        has_field |= burst->kind == BURST_BRIGHT_FIELD;
    }
    if (pass->pool.first_unsent < pass->pool.batches.count)
        send_records(pass, gpu);
    if (has_field)
        turn_bright_field(pass, gpu, scene->time);
}

static void add_range(ParticlePass *pass, const ParticleBatch *batch)
{
    vertex_ranges_add(&pass->ranges, particle_batch_first(batch), particle_batch_count(batch));
}

static void advance(void *self, Gpu *gpu, const Scene *scene, ParticleCounts *particles)
{
    ParticlePass *pass = self;
    const int shape = scene->model_settings->particle_shape;
    if (scene->clear_particles || shape == PARTICLES_OFF)
        particle_pool_clear(&pass->pool);
    particle_pool_advance(&pass->pool, &pass->table, scene->time, scene->model_settings->gravity);
    if (shape != PARTICLES_OFF)
        take_bursts(pass, gpu, scene, particles);
    particles->classic = pass->pool.particles;
    gpu->stats.particles += pass->pool.particles;
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    ParticlePass *pass = self;
    const int shape = frame->scene->model_settings->particle_shape;
    vertex_ranges_clear(&pass->ranges);
    for (size_t i = 0; i < pass->pool.batches.count; i++) {
        const ParticleBatch *batch = &pass->pool.batches.items[i];
        if (!frustum_sees_sphere(&frame->frustum, batch->centre, batch->radius) ||
            occlusion_hides_particles(frame->occlusion, frame->eye, batch->centre, batch->radius, batch->particles))
            continue;
        if (shape == PARTICLES_ROUND)
            frame_add_translucent(frame, batch->centre, batch->serial, (uint32_t)i);
        else
            add_range(pass, batch);
    }
}

static void draw_ranges(const ParticlePass *pass, Gpu *gpu, const Frame *frame, uint32_t switches, DrawState state)
{
    const Program *program =
        pass->ranges.counts.count > 0 ? program_use(gpu, &shader, without_glow(frame->variant) | switches) : NULL;
    if (!program)
        return;
    /* A round particle is wider, so as to cover as much as a square one. */
    const float units = switches & ROUND ? 0.75f * 1.27f : 0.75f;
    glUniform4f(program->uniforms[0], particle_clock(frame->scene->time), frame->scene->model_settings->gravity, units,
                units * (float)frame->height / (2 * frame->slope_y));
    gpu_set_state(gpu, state);
    gpu_bind_vertex_array(gpu, gpu->no_vertices);
    gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, pass->records, SAMPLER_NEAREST);
    gpu_bind_texture(gpu, 1, GL_TEXTURE_2D, pass->table_texture, SAMPLER_NEAREST);
    gpu_bind_texture(gpu, 2, GL_TEXTURE_2D, pass->colours, SAMPLER_NEAREST);
    vertex_ranges_draw(&pass->ranges, gpu, GL_POINTS);
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    if (stage == STAGE_OPAQUE)
        draw_ranges(self, gpu, frame, 0, (DrawState){0});
}

static void draw_translucent(void *self, Gpu *gpu, const Frame *frame, const Translucent *items, size_t count)
{
    ParticlePass *pass = self;
    vertex_ranges_clear(&pass->ranges);
    for (size_t i = 0; i < count; i++)
        add_range(pass, &pass->pool.batches.items[items[i].index]);
    const BlendMode blend = frame->blend == BLEND_GLOWING ? BLEND_PREMULTIPLIED : frame->blend;
    draw_ranges(pass, gpu, frame, ROUND, (DrawState){.blend = blend, .depth = DEPTH_TEST});
}

const PassType particle_pass = {
    .size = sizeof(ParticlePass),
    .create = create,
    .destroy = destroy,
    .set_palette = set_palette,
    .upload = upload,
    .release = release,
    .advance = advance,
    .collect = collect,
    .draw = draw,
    .draw_translucent = draw_translucent,
};
