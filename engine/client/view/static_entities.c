#include "engine/client/view/static_entities.h"

#include "engine/client/effects/entity_effects.h"
#include "engine/formats/bsp/bsp.h"

void static_entities_clear(StaticEntities *statics)
{
    statics->all.count = statics->seen.row.count = statics->seen_in_sky_room.row.count = 0;
}

void static_entities_free(StaticEntities *statics)
{
    array_free(&statics->all);
    array_free(&statics->seen.row);
    array_free(&statics->seen_in_sky_room.row);
}

/* A box that contains the model at any rotation. */
static Box reach_of(const MediaModel *entry, const EntityState *state)
{
    const float scale = net_decode_scale(state->scale);
    float radius = entry->model->radius;
    if (entry->model->kind == MODEL_BRUSH) {
        const Box bounds = entry->model->bsp->models[entry->submodel].bounds;
        if (scale == 1 && vec3_equal(state->angles, vec3(0, 0, 0)))
            return box_move(bounds, state->origin);
        radius = vec3_length(box_reach(bounds));
    }
    return box_grow((Box){state->origin, state->origin}, radius * scale);
}

bool static_entities_add(StaticEntities *statics, const Media *media, const EntityState *state)
{
    const MediaModel *model = media_model(media, state->model);
    if (!model)
        return true;
    StaticEntity *entity = array_add(&statics->all, 1);
    if (!entity)
        return false;
    entity->state = *state;
    entity->leaf_count = visibility_box_leafs(media->world->bsp, reach_of(model, state), entity->leafs, STATIC_LEAFS);
    return true;
}

static bool is_visible(const StaticEntity *entity, const uint8_t *row)
{
    if (entity->leaf_count > STATIC_LEAFS)
        return true;
    for (size_t i = 0; i < entity->leaf_count; i++)
        if (visibility_row_has(row, entity->leafs[i]))
            return true;
    return false;
}

bool static_entities_was_in_view(const StaticEntities *statics, const StaticEntity *entity)
{
    return statics->seen.row.count == 0 || is_visible(entity, statics->seen.row.items) ||
           (statics->seen_in_sky_room.row.count > 0 && is_visible(entity, statics->seen_in_sky_room.row.items));
}

void static_entities_add_models(StaticEntities *statics, const Media *media, const Effects *effects,
                                const SceneBuilder *builder, bool ignore_vis)
{
    if (statics->all.count == 0)
        return;
    const SceneView *view = scene_last_view(builder->scene);
    VisibilityCache *seen = view->is_sky_room ? &statics->seen_in_sky_room : &statics->seen;
    const uint8_t *row = ignore_vis ? NULL : visibility_cached_row(seen, media->world->bsp, view->origin);
    for (size_t i = 0; i < statics->all.count; i++) {
        StaticEntity *entity = &statics->all.items[i];
        if (row && !is_visible(entity, row))
            continue;
        const MediaModel *model = media_model(media, entity->state.model);
        if (effects->effectinfo.in_use) {
            entity_effects_add_still_glow(effects, model, entity->state.origin, KEY_STATICS + (uint32_t)i,
                                          builder->scene);
            if (entity_effects_hide_model(effects, model))
                continue;
        }
        scene_builder_add(builder, &(EntityDesc){.model = model,
                                                 .state = &entity->state,
                                                 .origin = entity->state.origin,
                                                 .angles = entity->state.angles,
                                                 .animation = &(Animation){.frame = entity->state.frame},
                                                 .light = &entity->light,
                                                 .light_point = entity->state.origin,
                                                 .key = KEY_STATICS + (uint32_t)i,
                                                 .flags = ENTITY_STATIC});
    }
}
