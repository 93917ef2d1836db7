#include "engine/client/entities.h"

#include "engine/base/angles.h"
#include "engine/client/view/brush_entities.h"

static const float teleport_distance = 100;
static const float usual_think_interval = 0.1f;
static const double flash_seconds = 0.1;

void animation_set_frame(Animation *animation, uint16_t frame, Transition change, bool flash)
{
    if (frame != animation->frame) {
        animation->previous_frame = animation->frame;
        animation->frame = frame;
        animation->previous_began = animation->began;
        animation->began = change.start;
        animation->change = animation->snap_next ? (Transition){0} : change;
        animation->snap_next = false;
    }
    if (flash) {
        animation->change = (Transition){0};
        animation->snap_next = true;
    }
}

void entities_clear(Entities *entities)
{
    entities->all.count = 0;
    entities->present.count = entities->moved.count = 0;
}

void entities_free(Entities *entities)
{
    array_free(&entities->all);
    array_free(&entities->present);
    array_free(&entities->moved);
}

Entity *entities_reach(Entities *entities, uint32_t number, Error *error)
{
    if (number >= NET_MAX_ENTITIES) {
        error_write(error, ERROR_LIMIT, "entity %u is past the limit of %d", (unsigned)number, NET_MAX_ENTITIES);
        return NULL;
    }
    if (!array_extend(&entities->all, (size_t)number + 1)) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    return &entities->all.items[number];
}

static bool is_teleport(Vec3 from, Vec3 to)
{
    const Vec3 move = vec3_sub(to, from);
    return fabsf(move.x) > teleport_distance || fabsf(move.y) > teleport_distance || fabsf(move.z) > teleport_distance;
}

/* A monster's step is spread over the time until its next. One that falls moves in every update. */
static void begin_step(Entity *entity, const Timeline *timeline)
{
    const float gap = (float)(timeline->latest - timeline->previous);
    const bool continuous = entity->step_sequence + 1 == timeline->sequence;
    entity->step = (Transition){timeline_event_time(timeline), continuous ? gap : entity->think_interval};
    entity->step_sequence = timeline->sequence;
}

static bool apply_motion(Entities *entities, Entity *entity, const EntityUpdate *update, bool steps)
{
    const EntityState *last = &entity->state, *next = &update->state;
    if (!steps) {
        entity->from_origin = last->origin;
        entity->from_angles = last->angles;
        return true;
    }
    entity->last_origin = last->origin;
    entity->last_angles = last->angles;
    return (entity->steps && vec3_equal(last->origin, next->origin) && vec3_equal(last->angles, next->angles)) ||
           array_push(&entities->moved, update->number);
}

static void find_carrier(const Entities *entities, Entity *entity, const BrushEntities *moved)
{
    entity->carrier = brush_entities_underfoot(moved, entity->state.origin);
    const Entity *carrier = &entities->all.items[entity->carrier];
    entity->carried = entity->carrier ? vec3_sub(carrier->state.origin, carrier->from_origin) : vec3(0, 0, 0);
}

/* A monster on a lift has its step interpolated as if the lift stood still, and the lift's motion is then added. */
static void settle_walker(Entity *entity, const Timeline *timeline)
{
    /* The lift's place and the rider's are each rounded, twice over, to an eighth of a unit. */
    const float slack = entity->carrier ? 0.26f : 0;
    const Vec3 moved = vec3_sub(entity->state.origin, entity->last_origin), own = vec3_sub(moved, entity->carried);
    if (entity->carrier && fabsf(own.x) <= slack && fabsf(own.y) <= slack && fabsf(own.z) <= slack &&
        vec3_equal(entity->last_angles, entity->state.angles)) {
        entity->carried = moved;
        entity->from_origin = vec3_add(entity->from_origin, moved);
        return;
    }
    entity->from_origin = vec3_add(entity->last_origin, entity->carried);
    entity->from_angles = entity->last_angles;
    begin_step(entity, timeline);
}

void entities_settle(Entities *entities, const BrushEntities *moved, uint32_t viewer, const Timeline *timeline)
{
    for (size_t i = 0; i < entities->moved.count; i++) {
        Entity *entity = &entities->all.items[entities->moved.items[i]];
        find_carrier(entities, entity, moved);
        settle_walker(entity, timeline);
    }
    if (viewer < entities->all.count && !entities->all.items[viewer].steps)
        find_carrier(entities, &entities->all.items[viewer], moved);
    entities->moved.count = 0;
    entities->unsettled = false;
}

bool entities_apply_update(Entities *entities, Entity *entity, const EntityUpdate *update, const Timeline *timeline)
{
    const bool again = entity->sequence == timeline->sequence;
    const bool continues = entity->sequence != 0 && (again || entity->sequence + 1 == timeline->sequence);
    return (again || array_push(&entities->present, update->number)) &&
           entities_follow(entities, entity, update, continues, timeline);
}

void entities_stand_still(Entity *entity)
{
    entity->carrier = 0;
    if (!entity->steps) {
        entity->from_origin = entity->state.origin;
        entity->from_angles = entity->state.angles;
    }
}

bool entities_follow(Entities *entities, Entity *entity, const EntityUpdate *update, bool continues,
                     const Timeline *timeline)
{
    const EntityState *next = &update->state;
    const bool steps = update->steps && entities->blend_steps;
    const bool flash = (next->effects & EFFECT_MUZZLE_FLASH) != 0;
    const double now = timeline_event_time(timeline);
    entity->think_interval = update->has_interval ? update->interval : usual_think_interval;

    entity->carrier = 0;
    entities->unsettled = true;
    if (entity->coplanar_tested &&
        (!vec3_equal(entity->state.origin, next->origin) || entity->state.model != next->model))
        entity->coplanar_tested = false;

    if (continues && !is_teleport(entity->state.origin, next->origin)) {
        if (!apply_motion(entities, entity, update, steps))
            return false;
    } else {
        entity->from_origin = next->origin;
        entity->from_angles = next->angles;
        entity->jumped = true;
    }
    if (!continues || next->model != entity->state.model)
        entity->animation = (Animation){.frame = next->frame, .began = now};
    animation_set_frame(&entity->animation, next->frame, (Transition){now, entity->think_interval},
                        flash && entities->blend_poses != 2);
    if (flash)
        entity->flash_until = now + flash_seconds;

    entity->state = *next;
    entity->trail_effect = entity->emitted_effect = 0;
    entity->walker = update->steps;
    entity->steps = steps;
    entity->sequence = timeline->sequence;
    return true;
}

void entities_interpolate(Entities *entities, const Timeline *timeline)
{
    for (size_t i = 0; i < entities->present.count; i++) {
        Entity *entity = &entities->all.items[entities->present.items[i]];
        const float blend = entity->steps ? transition_blend(entity->step, timeline->time) : timeline->blend;
        entity->previous_origin = entity->origin;
        if (blend < 1) {
            entity->origin = vec3_lerp(entity->from_origin, entity->state.origin, blend);
            entity->angles = vec3_equal(entity->from_angles, entity->state.angles)
                                 ? entity->state.angles
                                 : angles_lerp(entity->from_angles, entity->state.angles, blend);
        } else {
            entity->origin = entity->state.origin;
            entity->angles = entity->state.angles;
        }
        if (entity->steps && entity->carrier)
            entity->origin = vec3_add_scaled(entity->origin, entity->carried, timeline->blend - 1);
        if (entity->jumped)
            entity->previous_origin = entity->trail_end = entity->origin;
        entity->jumped = false;
    }
}
