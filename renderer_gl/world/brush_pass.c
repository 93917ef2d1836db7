#include "renderer_gl/world/brush_pass.h"

#include "renderer_gl/lighting/brush_casters.h"

typedef struct {
    BrushModels models;
    BrushCull cull;
    BrushDraws draws;
    bool prepared;
} BrushPass;

static void release(void *self, Gpu *gpu)
{
    BrushPass *pass = self;
    for (size_t i = 0; i < pass->models.count; i++)
        brush_model_destroy(pass->models.items[i], gpu);
    array_free(&pass->models);
}

static void set_palette(void *self, Gpu *gpu)
{
    BrushPass *pass = self;
    sky_free_box(&pass->draws.sky, gpu);
}

static void destroy(void *self, Gpu *gpu)
{
    BrushPass *pass = self;
    brush_cull_free(&pass->cull);
    brush_draws_free(&pass->draws, gpu);
}

static void warm_up(BrushModel *model, Gpu *gpu, const Scene *scene, bool is_world)
{
    const BrushLook *look = brush_model_look(model, gpu, scene->settings);
    uint32_t last = UINT32_MAX;
    for (size_t i = 0; i < look->clusters.clusters.count; i++) {
        const BrushCluster *cluster = &look->clusters.clusters.items[i];
        uint32_t variant = brush_variant(model, look, cluster->group, cluster->lightmap, scene);
        if (!is_world || cluster->part > 0)
            variant |= BRUSH_MOVING;
        if (brush_liquid_alpha(scene, is_world ? model->bsp : NULL, model->bsp->textures[cluster->group].kind) < 1)
            variant |= BRUSH_BLENDED | frame_translucent_variant(scene);
        variant |= frame_variant(scene);
        const uint32_t in_one_light = variant | brush_pixel_variant(model, look, cluster->group, variant, 1, scene);
        if (in_one_light == last)
            continue;
        last = in_one_light;
        brush_warm_program(gpu, variant | brush_pixel_variant(model, look, cluster->group, variant, 0, scene));
        if (variant & BRUSH_SKY && scene->has_sky_room)
            brush_warm_program(gpu, brush_sky_room_variant(variant));
        if (in_one_light & PIXEL_ONE_LIGHT) {
            brush_warm_program(gpu, in_one_light);
            brush_warm_program(gpu, in_one_light ^ (PIXEL_ONE_LIGHT | PIXEL_LIGHT_LIST));
            brush_casters_warm_up(gpu);
        } else if (variant & BRUSH_LIGHTMAP && scene->settings->dynamic_lights) {
            brush_warm_program(gpu, variant | BRUSH_FEW_LIGHTS);
            brush_warm_program(gpu, variant | BRUSH_MANY_LIGHTS);
        }
    }
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    BrushPass *pass = self;
    for (size_t i = 0; i < count; i++) {
        const Model *model = uploads[i].model;
        const bool is_world = pass->models.count == 0;
        if (model->kind != MODEL_BRUSH || brush_models_find(&pass->models, model))
            continue;
        if (!array_extend(&pass->models, (size_t)model->id.slot + 1))
            return error_out_of_memory(error);
        BrushModel **slot = &pass->models.items[model->id.slot];
        brush_model_destroy(*slot, gpu);
        *slot = brush_model_create(gpu, &uploads[i], settings->settings, error);
        if (!*slot)
            return false;
        warm_up(*slot, gpu, settings, is_world);
        if (is_world && settings->settings->occlusion)
            brush_model_prepare_occlusion(*slot, gpu, settings->settings);
    }
    return true;
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    BrushPass *pass = self;
    brush_cull(&pass->cull, &pass->draws, &pass->models, gpu, frame);
}

static void prepare(void *self, Gpu *gpu, Frame *frame)
{
    BrushPass *pass = self;
    pass->prepared = pass->draws.items.count > 0 && brush_draws_prepare(&pass->draws, gpu, frame);
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    BrushPass *pass = self;
    const SortItems *opaque = &pass->cull.opaque;
    const size_t plain = opaque->count - pass->cull.reflective_count;
    if (!pass->prepared)
        return;
    if (stage == STAGE_WORLD)
        brush_draws_send(&pass->draws, gpu, frame, opaque->items, plain, false);
    else if (stage == STAGE_DECALS && plain < opaque->count)
        brush_draws_send(&pass->draws, gpu, frame, opaque->items + plain, opaque->count - plain, false);
    else if (stage == STAGE_WIREFRAME)
        brush_draws_send(&pass->draws, gpu, frame, opaque->items, opaque->count, true);
    for (uint32_t i = 0; stage == STAGE_WIREFRAME && i < pass->draws.items.count; i++)
        if (pass->draws.items.items[i].material.variant & BRUSH_BLENDED)
            brush_draws_send(&pass->draws, gpu, frame, &(SortItem){.index = i}, 1, true);
}

static void draw_translucent(void *self, Gpu *gpu, const Frame *frame, const Translucent *items, size_t count)
{
    BrushPass *pass = self;
    if (pass->prepared)
        brush_draws_send(&pass->draws, gpu, frame, items, count, false);
}

static void cast(void *self, Gpu *gpu, const Frame *frame, size_t view)
{
    BrushPass *pass = self;
    brush_casters_draw(&pass->draws.ranges, &pass->models, gpu, frame, &frame->shadows->views[view]);
}

const PassType brush_pass = {
    .size = sizeof(BrushPass),
    .destroy = destroy,
    .set_palette = set_palette,
    .upload = upload,
    .release = release,
    .collect = collect,
    .prepare = prepare,
    .draw = draw,
    .draw_translucent = draw_translucent,
    .cast = cast,
};
