#include "renderer_gl/models/model_pass.h"

#include "renderer_gl/lighting/model_shadows.h"
#include "renderer_gl/models/model_list.h"
#include "renderer_gl/models/model_shelf.h"

#include <string.h>

enum {
    BLENDED = 1 << SKIN_SWITCHES,
    SHADOW = BLENDED << 1,
    WIRE = BLENDED << 2,
    FLAT = BLENDED << 3,
    AFFINE = BLENDED << 4,
    /* Where vertices come from. With neither, they are posed already. */
    KEYFRAMES = BLENDED << 5,
    SKELETON = BLENDED << 6,
    WIDE_BLOCK = BLENDED << 7,
    /* The skin's alpha is blended. A draw that asks for it draws only such skins, which an opaque draw leaves out. */
    SOFT = BLENDED << 8,
    /* The draw is into a shadow map. This switch is not passed to the shader. */
    CAST = BLENDED << 9,
};

enum { UNIT_POSES = SKIN_UNITS, UNIT_NORMALS };

typedef struct {
    ModelStore store;
    ModelList list;
    size_t next_translucent;
} ModelPass;

static const Shader shader = {
    "model.vert",
    "model.frag",
    .switches = {"MASKED", "GLOW", "HOLES", "DYED", "SOFTWARE", "BLANK", "BLENDED", "SHADOW", "WIRE", "FLAT", "AFFINE",
                 "KEYFRAMES", "SKELETON", "WIDE_BLOCK", "SOFT", PIXEL_SWITCH_NAMES},
    .samplers = {"skin", "glow", "dye", "colours", "poses", "normals", PIXEL_SAMPLER_NAMES},
    .uniforms = {PIXEL_UNIFORM_NAMES},
    .blocks = {"Palettes"},
};

static void destroy(void *self, Gpu *gpu)
{
    ModelPass *pass = self;
    model_list_free(&pass->list, gpu);
    model_store_free(&pass->store, gpu);
}

static uint32_t shading_switches(const Scene *scene)
{
    return (scene->model_settings->smooth ? 0 : FLAT) | (scene->model_settings->affine ? AFFINE : 0);
}

static uint32_t posing_switches(const Gpu *gpu, const StoredModel *stored, const Scene *scene)
{
    if (stored->point_count)
        return KEYFRAMES;
    if (!skinning_uses_gpu(gpu, stored, scene->model_settings))
        return 0;
    return SKELETON | (skinning_block_size(gpu) == SKINNING_WIDE_BLOCK ? WIDE_BLOCK : 0);
}

static uint32_t skin_switches(const StoredModel *stored, const ModelSkin *skin, const Scene *scene, bool recoloured,
                              LightSet lights)
{
    return model_skin_switches(skin, scene, recoloured) | shading_switches(scene) |
           (stored->is_flame ? 0 : pixel_lights_switches(lights, skin->normal_map_kind, scene->settings));
}

static void warm_up(Gpu *gpu, const StoredModel *stored, const Scene *scene)
{
    const bool is_player = stored->model->name && strcmp(stored->model->name, "progs/player.mdl") == 0;
    const uint32_t posing = posing_switches(gpu, stored, scene);
    if (posing & SKELETON)
        skinning_warm_up(gpu);
    const bool may_be_baked = !stored->point_count && scene->model_settings->lod_pixels > 0;
    const bool per_pixel = render_settings_light_pixels(scene->settings);
    for (uint32_t i = 0; i < stored->skin_count; i++) {
        for (int lights = 0; lights <= (per_pixel ? 2 : 0); lights++) {
            const LightSet set = ((LightSet)1 << lights) - 1;
            const uint32_t look = posing | skin_switches(stored, &stored->skins[i], scene, false, set);
            const uint32_t soft = stored->skins[i].soft ? BLENDED | SOFT : 0;
            (set ? program_warm : program_start)(gpu, &shader, frame_variant(scene) | look | soft);
            program_warm(gpu, &shader, frame_translucent_variant(scene) | look | soft | BLENDED);
            if (may_be_baked)
                program_warm(gpu, &shader, frame_variant(scene) | (look & ~posing) | KEYFRAMES | soft);
            if (is_player)
                program_warm(gpu, &shader,
                             frame_variant(scene) | posing |
                                 skin_switches(stored, &stored->skins[i], scene, true, set));
        }
    }
    if (scene->model_settings->shadows > 0)
        program_warm(gpu, &shader, frame_variant(scene) | posing | SHADOW);
    if (per_pixel || scene->settings->model_shadows > 0)
        program_warm(gpu, &shader, frame_variant(scene) | posing | WIRE);
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    ModelPass *pass = self;
    for (size_t i = 0; i < count; i++) {
        if (uploads[i].model->kind != MODEL_MDL && uploads[i].model->kind != MODEL_SKELETAL)
            continue;
        const StoredModel *stored = model_store_add(&pass->store, gpu, &uploads[i]);
        if (!stored)
            return error_out_of_memory(error);
        warm_up(gpu, stored, settings);
    }
    return true;
}

static void release(void *self, Gpu *gpu)
{
    ModelPass *pass = self;
    lod_queue_cancel(&pass->list.lods, &pass->store);
    model_shelf_fill(&pass->store, gpu);
}

static void set_palette(void *self, Gpu *gpu)
{
    ModelPass *pass = self;
    model_store_free(&pass->store, gpu);
}

static void advance(void *self, Gpu *gpu, const Scene *scene, ParticleCounts *particles)
{
    ModelPass *pass = self;
    lod_queue_advance(&pass->list.lods, &pass->store, gpu);
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    ModelPass *pass = self;
    model_list_collect(&pass->list, &pass->store, gpu, frame);
}

static void prepare(void *self, Gpu *gpu, Frame *frame)
{
    ModelPass *pass = self;
    model_list_prepare(&pass->list, &pass->store, gpu, frame);
    pass->next_translucent = pass->list.starts[GROUP_TRANSLUCENT];
}

static bool share_a_draw(const ModelList *list, size_t first, size_t second, bool textured)
{
    const SceneEntity *a = model_list_at(list, first)->entity, *b = model_list_at(list, second)->entity;
    return model_list_at(list, first)->stored == model_list_at(list, second)->stored &&
           list->order.items[first].pass == list->order.items[second].pass &&
           (!textured ||
            (a->skin == b->skin && model_list_at(list, first)->level == model_list_at(list, second)->level &&
             !model_list_at(list, first)->lights == !model_list_at(list, second)->lights &&
             !((a->flags ^ b->flags) & ENTITY_RECOLOURED)));
}

static void bind_geometry(const ModelList *list, Gpu *gpu, const Frame *frame, size_t first)
{
    const SeenModel *seen = model_list_at(list, first);
    if (!seen->stored->point_count) {
        skinning_bind(&list->skinning, gpu, &list->skinning.posings.items[seen->posing], list->order.items[first].pass);
    } else {
        gpu_bind_texture(gpu, UNIT_POSES, GL_TEXTURE_2D, seen->stored->poses, SAMPLER_NEAREST);
        gpu_bind_texture(gpu, UNIT_NORMALS, GL_TEXTURE_2D, seen->stored->normals, SAMPLER_NEAREST);
        gpu_bind_vertex_array(gpu, seen->stored->vertex_array);
    }
    attributes_point(&model_instance_layout, frame->stream.buffer, list->instances + first * sizeof(ModelInstance));
}

static bool has_holes(const StoredModel *stored, const ModelPart *parts)
{
    for (uint32_t i = 0; i < stored->part_count; i++)
        if (stored->skins[parts[i].skin].holes)
            return true;
    return false;
}

static void draw_part(Gpu *gpu, const StoredModel *stored, const ModelPart *part, uint32_t mesh, uint32_t level,
                      size_t instances)
{
    size_t first = part->first_triangle, count = part->triangle_count;
    if (level > 0) {
        const uint32_t *starts = stored->levels[level - 1].part_starts;
        first = stored->triangle_count + starts[mesh];
        count = starts[mesh + part->joined_meshes + 1] - starts[mesh];
    }
    gpu_draw_elements(gpu, stored->index_type, 3 * first, 3 * count, instances);
}

static void draw_batch(const ModelList *list, Gpu *gpu, const Frame *frame, size_t first, size_t count,
                       uint32_t switches)
{
    const SceneEntity *entity = model_list_at(list, first)->entity;
    StoredModel *stored = model_list_at(list, first)->stored;
    const ModelPart *parts = stored->parts + (size_t)entity->skin * stored->part_count;
    const bool opaque = switches == 0;
    if (switches == CAST)
        switches = has_holes(stored, parts) ? 0 : WIRE;
    const uint32_t variant = frame->variant | switches | posing_switches(gpu, stored, frame->scene);
    bind_geometry(list, gpu, frame, first);
    const uint32_t level = switches & SHADOW ? 0 : model_list_at(list, first)->level;
    if (switches & (SHADOW | WIRE)) {
        const ModelPart whole = {0, stored->triangle_count, .joined_meshes = stored->part_count - 1};
        if (program_use(gpu, &shader, variant))
            draw_part(gpu, stored, &whole, 0, level, count);
        return;
    }
    LightSet lights = 0;
    for (size_t i = first; frame->lights.used && i < first + count; i++)
        lights |= model_list_at(list, i)->lights;
    for (const ModelPart *part = parts; part < parts + stored->part_count; part++) {
        ModelSkin *skin = &stored->skins[part->skin];
        if (skin->soft ? opaque : switches & SOFT)
            continue;
        const uint32_t look = skin_switches(stored, skin, frame->scene, entity->flags & ENTITY_RECOLOURED, lights) |
                              (skin->soft && switches & BLENDED ? SOFT : 0);
        const Program *program = part->triangle_count > 0 ? program_use(gpu, &shader, variant | look) : NULL;
        if (!program)
            continue;
        pixel_lights_bind(&frame->lights, gpu, program, lights, skin->normal_map_kind);
        model_skin_bind(skin, gpu, look);
        draw_part(gpu, stored, part, (uint32_t)(part - parts), level, count);
    }
}

static void draw_range(const ModelList *list, Gpu *gpu, const Frame *frame, size_t first, size_t end, uint32_t switches,
                       DrawState state)
{
    end = size_min(end, list->order.count);
    for (size_t next = first; first < end; first = next) {
        while (next < end && share_a_draw(list, first, next, !(switches & SHADOW)))
            next++;
        gpu_set_state(gpu, state);
        draw_batch(list, gpu, frame, first, next - first, switches);
    }
}

static void draw_group(const ModelList *list, Gpu *gpu, const Frame *frame, ModelGroup group, uint32_t switches,
                       DrawState state)
{
    state.in_front = group == GROUP_WEAPON || group == GROUP_FAINT_WEAPON;
    draw_range(list, gpu, frame, list->starts[group], list->starts[group + 1], switches, state);
}

/* A flattened model covers itself many times over, and the stencil lets each pixel be darkened once. */
static void draw_shadows(const ModelList *list, Gpu *gpu, const Frame *frame)
{
    if (list->starts[GROUP_SHADOWS] == list->starts[GROUP_SHADOWS + 1])
        return;
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    draw_group(list, gpu, frame, GROUP_SHADOWS, SHADOW,
               (DrawState){.blend = BLEND_PREMULTIPLIED, .depth = DEPTH_TEST, .bias = BIAS_NEARER, .two_sided = true});
    glDisable(GL_STENCIL_TEST);
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    ModelPass *pass = self;
    const DrawState blended = {.blend = BLEND_PREMULTIPLIED, .depth = DEPTH_TEST};
    if (stage == STAGE_FEEDBACK) {
        skinning_build_palettes(&pass->list.skinning, gpu, frame);
    } else if (stage == STAGE_CASTERS && frame->model_shadows->count > 0) {
        draw_group(&pass->list, gpu, frame, GROUP_CASTERS, CAST, (DrawState){.two_sided = true});
    } else if (stage == STAGE_WEAPON || stage == STAGE_OPAQUE) {
        draw_group(&pass->list, gpu, frame, stage == STAGE_WEAPON ? GROUP_WEAPON : GROUP_SOLID, 0, (DrawState){0});
    } else if (stage == STAGE_DECALS) {
        draw_shadows(&pass->list, gpu, frame);
        if (pass->list.sees_soft_skin)
            draw_group(&pass->list, gpu, frame, GROUP_SOLID, BLENDED | SOFT, blended);
    } else if (stage == STAGE_EFFECTS) {
        if (pass->list.sees_soft_skin)
            draw_group(&pass->list, gpu, frame, GROUP_WEAPON, BLENDED | SOFT, blended);
        const bool glows = frame->variant & VARIANT_BLOOM;
        draw_group(&pass->list, gpu, frame, GROUP_FAINT_WEAPON, BLENDED | (glows ? VARIANT_GLOWING : 0),
                   (DrawState){glows ? BLEND_GLOWING : BLEND_PREMULTIPLIED, DEPTH_TEST});
    } else if (stage == STAGE_WIREFRAME) {
        for (ModelGroup group = GROUP_WEAPON; group < GROUPS; group++)
            if (group != GROUP_SHADOWS && group != GROUP_CASTERS)
                draw_group(&pass->list, gpu, frame, group, WIRE, FRAME_WIREFRAME_STATE(frame));
    }
}

static void draw_translucent(void *self, Gpu *gpu, const Frame *frame, const Translucent *items, size_t count)
{
    ModelPass *pass = self;
    draw_range(&pass->list, gpu, frame, pass->next_translucent, pass->next_translucent + count, BLENDED,
               (DrawState){.blend = frame->blend, .depth = DEPTH_TEST});
    pass->next_translucent += count;
}

/* Many models are not closed, so both sides block light. */
static void cast(void *self, Gpu *gpu, const Frame *frame, size_t view)
{
    const ModelPass *pass = self;
    draw_range(&pass->list, gpu, frame, pass->list.caster_starts[view], pass->list.caster_starts[view + 1], CAST,
               (DrawState){.bias = BIAS_FARTHER, .two_sided = true});
}

const PassType model_pass = {
    .size = sizeof(ModelPass),
    .destroy = destroy,
    .upload = upload,
    .release = release,
    .set_palette = set_palette,
    .advance = advance,
    .collect = collect,
    .prepare = prepare,
    .draw = draw,
    .draw_translucent = draw_translucent,
    .cast = cast,
};
