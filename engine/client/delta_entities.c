#include "engine/client/delta_entities.h"

#include "engine/net/effect_messages.h"

static const float usual_pose_gap = 0.1f, longest_pose_gap = 0.5f;

void delta_entities_clear(DeltaEntities *deltas)
{
    deltas->all.count = deltas->changed.count = 0;
    deltas->has_attachments = false;
}

void delta_entities_free(DeltaEntities *deltas)
{
    array_free(&deltas->all);
    array_free(&deltas->changed);
}

DeltaEntity *delta_entities_reach(DeltaEntities *deltas, Entities *entities, uint32_t number, Error *error)
{
    if (!entities_reach(entities, number, error))
        return NULL;
    if (!array_extend(&deltas->all, (size_t)number + 1)) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    return &deltas->all.items[number];
}

const DeltaState *delta_entities_find(const DeltaEntities *deltas, uint32_t number)
{
    return number < deltas->all.count && deltas->all.items[number].held ? &deltas->all.items[number].state : NULL;
}

EntityState delta_entities_shown(const DeltaState *state)
{
    EntityState shown = state->state;
    shown.colormap = state->flags & DELTA_FLAG_COLOURS ? 0 : shown.colormap;
    return shown;
}

void delta_entities_begin_update(DeltaEntities *deltas, Entities *entities)
{
    for (size_t i = 0; i < deltas->changed.count; i++)
        entities_stand_still(&entities->all.items[deltas->changed.items[i]]);
    deltas->changed.count = 0;
}

/* Deltas do not say when an entity thinks next, and a far one's may be thinned out, so its pace is measured. The median
 * of its last two gaps and the usual one is not thrown by a single pause or a lost packet. */
static float measure_pace(DeltaEntity *delta, const Entity *entity, double time)
{
    float *gaps = delta->pose_gaps;
    if (!delta->held) {
        gaps[0] = gaps[1] = usual_pose_gap;
        delta->posed_at = time - longest_pose_gap;
    } else if (delta->state.state.frame != entity->state.frame) {
        const float gap = (float)(time - delta->posed_at);
        gaps[1] = gaps[0];
        gaps[0] = gap > 0 && gap < longest_pose_gap ? gap : usual_pose_gap;
        delta->posed_at = time;
    }
    return float_clamp(usual_pose_gap, float_min(gaps[0], gaps[1]), float_max(gaps[0], gaps[1]));
}

static uint16_t known_effect(uint16_t number)
{
    return number < NET_MAX_EFFECTS ? number : 0;
}

bool delta_entities_show(DeltaEntities *deltas, Entities *entities, uint32_t number, const Timeline *timeline)
{
    DeltaEntity *delta = &deltas->all.items[number];
    Entity *entity = &entities->all.items[number];
    const EntityUpdate update = {number, delta_entities_shown(&delta->state),
                                 (delta->state.flags & DELTA_FLAG_STEPS) != 0, true,
                                 measure_pace(delta, entity, timeline->latest)};
    const bool continues = delta->held;
    if (!delta->held) {
        delta->place = (uint32_t)entities->present.count;
        if (!array_push(&entities->present, number))
            return false;
        delta->held = true;
    }
    if (delta->listed_in != timeline->sequence && !array_push(&deltas->changed, number))
        return false;
    delta->listed_in = timeline->sequence;
    if (!entities_follow(entities, entity, &update, continues, timeline))
        return false;

    const EntityExtras *extras = &delta->state.extras;
    entity->is_attached = extras->tag_entity || (delta->state.flags & DELTA_FLAG_VIEW_MODEL);
    deltas->has_attachments |= entity->is_attached || (delta->state.flags & DELTA_FLAG_EXTERIOR_MODEL);
    entity->colormod = net_decode_colormod(extras);
    entity->has_model_flags = extras->model_flags >= DELTA_NO_MODEL_FLAGS;
    entity->model_flags = (uint8_t)(extras->model_flags >> 8);
    entity->trail_effect = known_effect(extras->trail_effect);
    entity->emitted_effect = known_effect(extras->emitted_effect);
    return true;
}

void delta_entities_remove(DeltaEntities *deltas, Entities *entities, uint32_t number)
{
    if (!delta_entities_find(deltas, number))
        return;
    DeltaEntity *delta = &deltas->all.items[number];
    const uint32_t last = entities->present.items[--entities->present.count];
    entities->present.items[delta->place] = last;
    deltas->all.items[last].place = delta->place;
    delta->held = false;
    delta->state = (DeltaState){0};
}

void delta_entities_remove_all(DeltaEntities *deltas, Entities *entities)
{
    while (entities->present.count > 0)
        delta_entities_remove(deltas, entities, entities->present.items[0]);
}
