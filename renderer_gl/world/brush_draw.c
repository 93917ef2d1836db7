#include "renderer_gl/world/brush_draw.h"

#include "renderer_gl/pass.h"
#include "renderer_gl/world/reflections.h"

enum { UNIT_COLOUR, UNIT_LIGHTMAP, UNIT_GLOW, UNIT_SHADES, UNIT_RECORDS, UNIT_SKYBOX, UNIT_SKY_ROOM };
enum { UNIT_SKY_LAYERS = UNIT_SKY_ROOM + 1, UNIT_VIEW_DEPTH, UNIT_VIEW_COLOUR };
enum { UNIFORM_MATERIAL, UNIFORM_PLACEMENT, UNIFORM_FLAT_COLOUR };
enum { BLOCK_BRUSHES = FIRST_OWN_BLOCK, BLOCK_STYLES, BLOCK_LIGHTS };

static const Shader brush_shader = {
    .vertex = "brush.vert",
    .fragment = "brush.frag",
    .switches = {"LIGHTMAP_BIT_0", "LIGHTMAP_BIT_1", "MOVING", "FENCE", "LIQUID", "GLOW", "BLENDED", "FEW_LIGHTS",
                 "MANY_LIGHTS", "ADJUSTED", "SOFTWARE", "SKY", "SKYBOX", "FLAT_SKY", "WIRE", "HDR", "REFLECTIVE",
                 PIXEL_SWITCH_NAMES},
    .samplers = {"colours", "lightmaps", "glows", "shades", "records", "skybox", "sky_room", "sky_layers", "view_depth",
                 "view_colour", PIXEL_SAMPLER_NAMES},
    .uniforms = {"material", "placement", "flat_colour", PIXEL_UNIFORM_NAMES},
    .blocks = {"Brushes", "Styles", "Lights"},
};

/* The block `Brushes`. */
typedef struct {
    float warp_phase, sky_scroll, sky_alpha, unused;
    float light_limit, fullbrights, unlit, lightmap_only;
    float wind[4];
} BrushBlock;

/* The sky's back layer moves by its own width in this many seconds, and the front one twice as fast. */
#define SKY_PERIOD 16.0

static uint32_t sky_switches(const Scene *scene)
{
    const uint32_t box = vec3_equal(scene->wind.travel, vec3(0, 0, 0)) ? BRUSH_SKYBOX : BRUSH_WINDY_SKYBOX;
    return scene->settings->fast_sky ? BRUSH_FLAT_SKY : scene->skybox ? box : 0;
}

uint32_t brush_variant(const BrushModel *model, const BrushLook *look, uint32_t texture, LightmapKind lightmap,
                       const Scene *scene)
{
    const RenderSettings *settings = scene->settings;
    const uint16_t kind = model->bsp->textures[texture].kind;
    if (kind == SURFACE_SKY)
        return BRUSH_SKY | sky_switches(scene);
    uint32_t variant = lightmap;
    if (kind & SURFACE_LIQUID)
        variant = BRUSH_LIQUID | (settings->lit_liquids ? lightmap : LIGHTMAP_NONE);
    if (settings->reflections && reflections_show_on(kind) && look != &model->software)
        variant |= BRUSH_REFLECTIVE | (look->textures.sky ? sky_switches(scene) : BRUSH_FLAT_SKY);
    if (variant & BRUSH_LIGHTMAP && model->bsp->luxel_format == LUXELS_HDR)
        variant |= BRUSH_HDR;
    if (kind == SURFACE_FENCE)
        variant |= BRUSH_FENCE;
    if (look->textures.arrays.items[look->textures.textures[texture].array].glow)
        variant |= BRUSH_GLOW;
    if (settings->samples > 1)
        variant |= VARIANT_MULTISAMPLED;
    if (look == &model->software)
        variant |= BRUSH_SOFTWARE;
    if (!settings->overbright || !settings->fullbrights || settings->unlit || settings->lightmap_only)
        variant |= BRUSH_ADJUSTED;
    return variant;
}

uint32_t brush_pixel_variant(const BrushModel *model, const BrushLook *look, uint32_t texture, uint32_t variant,
                             LightSet lights, const Scene *scene)
{
    if (!(variant & BRUSH_LIGHTMAP) || !render_settings_light_pixels(scene->settings))
        return 0;
    const BrushArray *array = &look->textures.arrays.items[look->textures.textures[texture].array];
    const uint32_t switches = pixel_lights_switches(lights, array->normal_map_kind, scene->settings);
    if (switches & PIXEL_DIRECTED && !model->lightmaps.atlases[variant & BRUSH_LIGHTMAP].directions)
        return pixel_lights_switches(lights, NORMAL_MAP_NONE, scene->settings);
    return switches;
}

uint32_t brush_sky_room_variant(uint32_t sky_variant)
{
    return (sky_variant & ~(uint32_t)BRUSH_WINDY_SKYBOX) | BRUSH_SKY_ROOM;
}

void brush_warm_program(Gpu *gpu, uint32_t variant)
{
    if (variant & (BRUSH_FEW_LIGHTS | BRUSH_MANY_LIGHTS | PIXEL_ONE_LIGHT | PIXEL_LIGHT_LIST))
        program_warm(gpu, &brush_shader, variant);
    else
        program_start(gpu, &brush_shader, variant);
}

bool brush_draws_prepare(BrushDraws *draws, Gpu *gpu, Frame *frame)
{
    const Scene *scene = frame->scene;
    const RenderSettings *settings = frame->settings;
    const size_t alignment = (size_t)gpu->limits.uniform_alignment;
    const BrushBlock block = {
        .warp_phase = (float)fmod(scene->time, 2 * PI),
        .sky_scroll = (float)fmod(scene->time / SKY_PERIOD, 1),
        .sky_alpha = settings->sky_alpha,
        .light_limit = settings->overbright ? 65504.0f : 1,
        .fullbrights = settings->fullbrights,
        .unlit = settings->unlit,
        .lightmap_only = settings->lightmap_only,
        .wind = {scene->wind.travel.x, scene->wind.travel.y, scene->wind.travel.z, scene->wind.phase},
    };
    if (draws->records.bytes.count > 0) {
        stream_upload(gpu, &draws->records);
        stream_view(gpu, &draws->records, GL_RGBA32F, &draws->record_texture);
    }
    if (scene->skybox)
        sky_follow_box(&draws->sky, gpu, scene->skybox);
    return stream_put(&frame->stream, &block, sizeof block, alignment, &draws->block_offset) &&
           stream_put(&frame->stream, scene->styles, sizeof scene->styles, alignment, &draws->styles_offset) &&
           dynamic_lights_prepare(&draws->lights, gpu, frame) &&
           index_ranges_reserve(&draws->ranges, draws->items.count + draws->most_runs);
}

static void bind_textures(const BrushDraws *draws, Gpu *gpu, const BrushMaterial *material)
{
    const BrushTextures *textures = &material->look->textures;
    const BrushArray *array = &textures->arrays.items[textures->textures[material->texture].array];
    const uint32_t variant = material->variant;
    const bool unmipped = variant & BRUSH_SKY || (variant & BRUSH_LIQUID && variant & BRUSH_SOFTWARE);
    if (variant & BRUSH_SKYBOX)
        gpu_bind_texture(gpu, UNIT_SKYBOX, GL_TEXTURE_CUBE_MAP, draws->sky.texture, SAMPLER_UNMIPPED_CLAMP);
    if (!(variant & BRUSH_SKYBOX) || variant & BRUSH_REFLECTIVE)
        gpu_bind_texture(gpu, UNIT_COLOUR, GL_TEXTURE_2D_ARRAY, array->colour,
                         unmipped ? SAMPLER_UNMIPPED : SAMPLER_SURFACE);
    if (variant & BRUSH_LIGHTMAP)
        gpu_bind_texture(gpu, UNIT_LIGHTMAP, GL_TEXTURE_2D_ARRAY,
                         material->model->lightmaps.atlases[variant & BRUSH_LIGHTMAP].texture, SAMPLER_LINEAR);
    if (variant & PIXEL_BUMPED)
        gpu_bind_texture(gpu, UNIT_NORMAL_MAP, GL_TEXTURE_2D_ARRAY, array->normal_map, SAMPLER_SURFACE);
    if (variant & PIXEL_DIRECTED)
        gpu_bind_texture(gpu, UNIT_DIRECTIONS, GL_TEXTURE_2D_ARRAY,
                         material->model->lightmaps.atlases[variant & BRUSH_LIGHTMAP].directions, SAMPLER_LINEAR);
    if (variant & BRUSH_GLOW)
        gpu_bind_texture(gpu, UNIT_GLOW, GL_TEXTURE_2D_ARRAY, array->glow, SAMPLER_SURFACE);
    if (variant & BRUSH_SOFTWARE)
        gpu_bind_texture(gpu, UNIT_SHADES, GL_TEXTURE_2D,
                         variant & BRUSH_LIGHTMAP ? gpu->shades_texture : gpu->palette_texture, SAMPLER_NEAREST);
}

static void bind_reflections(Gpu *gpu, const Frame *frame, const Program *program, const BrushTextures *textures)
{
    gpu_bind_texture(gpu, UNIT_VIEW_DEPTH, GL_TEXTURE_2D, frame->soft_depth, SAMPLER_NEAREST);
    gpu_bind_texture(gpu, UNIT_VIEW_COLOUR, GL_TEXTURE_2D, frame->opaque_colour, SAMPLER_LINEAR);
    if (!textures->sky)
        return;
    gpu_bind_texture(gpu, UNIT_SKY_LAYERS, GL_TEXTURE_2D_ARRAY, textures->arrays.items[textures->sky->array].colour,
                     SAMPLER_UNMIPPED);
    glUniform3fv(program->uniforms[UNIFORM_FLAT_COLOUR], 1, textures->sky->flat_colour.v);
}

static bool begin_material(const BrushDraws *draws, Gpu *gpu, const Frame *frame, const BrushItem *item, bool wire)
{
    const BrushMaterial *material = &item->material;
    const bool shows_room = frame->sky_room && material->variant & BRUSH_SKY;
    const uint32_t own = shows_room ? brush_sky_room_variant(material->variant) : material->variant;
    const uint32_t variant = wire ? BRUSH_WIRE | (own & BRUSH_MOVING) : own | frame->variant;
    const Program *program = program_use(gpu, &brush_shader, variant);
    if (!program)
        return false;
    gpu_bind_vertex_array(gpu, material->vertex_array);
    if (variant & BRUSH_MOVING) {
        gpu_bind_texture(gpu, UNIT_RECORDS, GL_TEXTURE_BUFFER, draws->record_texture, SAMPLER_NEAREST);
        glUniform2i(program->uniforms[UNIFORM_PLACEMENT], material->directory,
                    material->directory < 0 ? item->record : 0);
    }
    if (wire) {
        gpu_set_state(gpu, FRAME_WIREFRAME_STATE(frame));
        return true;
    }
    const bool stands_out = (variant & BRUSH_MOVING) && frame->settings->bias_brush_entities;
    gpu_set_state(gpu, (DrawState){
                           .blend = variant & BRUSH_BLENDED ? frame->blend : BLEND_NONE,
                           .depth = variant & BRUSH_BLENDED ? DEPTH_TEST : DEPTH_WRITE,
                           .bias = material->biased ? BIAS_FARTHER
                                   : stands_out     ? BIAS_SLIGHTLY_NEARER
                                                    : BIAS_NONE,
                       });
    if (shows_room)
        gpu_bind_texture(gpu, UNIT_SKY_ROOM, GL_TEXTURE_2D, frame->sky_room, SAMPLER_NEAREST);
    else
        bind_textures(draws, gpu, material);
    const BrushTexture still = {.repeats = {1, 1}}, *texture = &material->look->textures.textures[material->texture];
    pixel_lights_bind(&frame->lights, gpu, program, material->lights,
                      material->look->textures.arrays.items[texture->array].normal_map_kind);
    const BrushTexture *shown = material->animated ? texture : &still;
    glUniform4f(program->uniforms[UNIFORM_MATERIAL], 1.0f / (float)shown->repeats[0], 1.0f / (float)shown->repeats[1],
                (float)shown->layer, material->alpha);
    if (variant & BRUSH_REFLECTIVE)
        bind_reflections(gpu, frame, program, &material->look->textures);
    else if (variant & BRUSH_FLAT_SKY)
        glUniform3fv(program->uniforms[UNIFORM_FLAT_COLOUR], 1, texture->flat_colour.v);
    return true;
}

static bool same_material(const BrushMaterial *a, const BrushMaterial *b)
{
    return a->texture == b->texture && a->variant == b->variant && a->vertex_array == b->vertex_array &&
           a->alpha == b->alpha && a->directory == b->directory && a->animated == b->animated &&
           a->biased == b->biased && a->lights == b->lights;
}

/* Draws the first item and those after it that are the same cluster in the next records. Returns how many. */
static size_t send_instances(const BrushDraws *draws, Gpu *gpu, const SortItem *order, size_t count)
{
    const BrushItem *first = &draws->items.items[order[0].index];
    size_t taken = 1;
    for (; taken < count; taken++) {
        const BrushItem *item = &draws->items.items[order[taken].index];
        if (item->first_index != first->first_index || item->record != first->record + 4 * (int)taken ||
            !same_material(&item->material, &first->material))
            break;
    }
    gpu_draw_elements(gpu, GL_UNSIGNED_INT, first->first_index, first->index_count, taken);
    return taken;
}

/* Draws the first item and those after it that have its material. Returns how many. */
static size_t send_ranges(BrushDraws *draws, Gpu *gpu, const SortItem *order, size_t count)
{
    const BrushItem *first = &draws->items.items[order[0].index];
    size_t taken = 0;
    index_ranges_clear(&draws->ranges);
    for (; taken < count; taken++) {
        const BrushItem *item = &draws->items.items[order[taken].index];
        if (taken > 0 && !same_material(&item->material, &first->material))
            break;
        if (!item->visible)
            index_ranges_add(&draws->ranges, item->first_index, item->index_count);
        for (uint32_t i = 0; item->visible && i < item->visible->run_count; i++)
            index_ranges_add(&draws->ranges, item->visible->runs[i].first_index, item->visible->runs[i].index_count);
    }
    index_ranges_draw(&draws->ranges, gpu);
    return taken;
}

void brush_draws_send(BrushDraws *draws, Gpu *gpu, const Frame *frame, const SortItem *order, size_t count, bool wire)
{
    if (count == 0)
        return;
    const GLuint stream = frame->stream.buffer;
    glBindBufferRange(GL_UNIFORM_BUFFER, BLOCK_BRUSHES, stream, (GLintptr)draws->block_offset, sizeof(BrushBlock));
    glBindBufferRange(GL_UNIFORM_BUFFER, BLOCK_STYLES, stream, (GLintptr)draws->styles_offset,
                      sizeof frame->scene->styles);
    dynamic_lights_bind(&draws->lights, frame, BLOCK_LIGHTS);
    for (size_t next = 0; next < count;) {
        const BrushItem *item = &draws->items.items[order[next].index];
        if (!begin_material(draws, gpu, frame, item, wire))
            next++;
        else if (item->material.variant & BRUSH_MOVING && item->material.directory < 0)
            next += send_instances(draws, gpu, order + next, count - next);
        else
            next += send_ranges(draws, gpu, order + next, count - next);
    }
}

void brush_draws_free(BrushDraws *draws, Gpu *gpu)
{
    array_free(&draws->items);
    stream_free(&draws->records);
    dynamic_lights_free(&draws->lights);
    sky_free_box(&draws->sky, gpu);
    gpu_delete_texture(gpu, &draws->record_texture);
    index_ranges_free(&draws->ranges);
}
