/* Doors, lifts and trains. They pass through the map, and carry, push or are blocked by other entities. */

#include "engine/base/angles.h"
#include "engine/entity_world/candidates.h"
#include "engine/entity_world/collide.h"
#include "engine/server/entities.h"
#include "engine/server/physics/physics.h"

/* A pusher's move in one step. */
typedef struct {
    Vec3 offset;
    bool turns; /* if not, the rest is unused */
    Vec3 pivot; /* its origin before the move */
    Axes before, after;
    float yaw;
} PusherMove;

static Vec3 offset_at(const PusherMove *move, Vec3 point)
{
    if (!move->turns)
        return move->offset;
    const Vec3 arm = vec3_sub(point, move->pivot);
    const Vec3 swing = vec3_sub(axes_turn(&move->after, axes_undo_turn(&move->before, arm)), arm);
    return vec3_add(move->offset, swing);
}

static bool boxes_intersect(const Box *a, const Box *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->mins.v[axis] >= b->maxs.v[axis] || a->maxs.v[axis] <= b->mins.v[axis])
            return false;
    return true;
}

static bool is_pushable(const Fields *fields)
{
    return fields->movetype != MOVETYPE_NONE && fields->movetype != MOVETYPE_PUSH &&
           fields->movetype != MOVETYPE_NOCLIP;
}

static bool rides(const Fields *fields, QcEntity pusher)
{
    return fields->groundentity == pusher && bits_any(fields->flags, FL_ONGROUND);
}

/* A lift and its rider round their moves differently, which can leave the rider just inside it. This raises the rider.
 */
static bool lift_clear(Level *level, QcEntity rider)
{
    float *z = &entity_fields(level, rider)->origin.z;
    const float before = *z;
    *z += 1.0f / 32;
    if (collide_is_stuck(&level->world, rider)) {
        *z = before;
        return false;
    }
    entity_link(&level->world, rider);
    return true;
}

/* Moves an entity along with the pusher. False if it is left in the way. */
static bool push_entity(Level *level, QcEntity pusher, QcEntity entity, Vec3 offset)
{
    Fields *pusher_fields = entity_fields(level, pusher), *fields = entity_fields(level, entity);
    const bool riding = rides(fields, pusher);
    if (fields->movetype != MOVETYPE_WALK)
        bits_set(&fields->flags, FL_ONGROUND, false);

    const float solid = pusher_fields->solid;
    if (solid == SOLID_NOT || solid == SOLID_TRIGGER)
        return true;
    pusher_fields->solid = SOLID_NOT;
    physics_push(level, entity, offset);
    if (!level->world.is_free[pusher])
        pusher_fields->solid = solid;

    if (fields->box.mins.x == fields->box.maxs.x || !collide_is_stuck(&level->world, entity) ||
        (riding && lift_clear(level, entity)))
        return true;
    if (fields->solid != SOLID_NOT && fields->solid != SOLID_TRIGGER)
        return false;
    /* A corpse is squashed to a point. */
    fields->box.mins.x = fields->box.mins.y = 0;
    fields->box.maxs = fields->box.mins;
    candidates_mark_dirty(&level->world, entity);
    return true;
}

static bool is_in_the_way(Level *level, QcEntity entity, QcEntity pusher, const Box *reach)
{
    const Fields *fields = entity_fields(level, entity);
    return !level->world.is_free[entity] && is_pushable(fields) &&
           (rides(fields, pusher) ||
            (boxes_intersect(&fields->absolute, reach) && collide_is_stuck(&level->world, entity)));
}

/* The candidates are gathered again each time, since a push runs game code, which may move anything. */
static QcEntity next_in_the_way(Level *level, QcEntity entity, QcEntity pusher, const Box *reach)
{
    candidates_gather(&level->world, *reach);
    do
        entity = candidates_after(&level->world, entity);
    while (entity && !is_in_the_way(level, entity, pusher, reach));
    return entity;
}

/* Pushes every entity that rides the pusher or is inside it, and lists them. Returns the one that blocks it, or 0. */
static QcEntity push_all(Level *level, QcEntity pusher, Box reach, const PusherMove *move)
{
    level->scratch.pushed.count = 0;
    for (QcEntity entity = 0; (entity = next_in_the_way(level, entity, pusher, &reach)) != 0;) {
        const Vec3 origin = entity_fields(level, entity)->origin;
        const bool riding = rides(entity_fields(level, entity), pusher);
        if (!array_push(&level->scratch.pushed, (PushedEntity){entity, origin, riding}))
            qc_fault(level->qc, "out of memory");
        if (!push_entity(level, pusher, entity, offset_at(move, origin))) {
            entity_fields(level, entity)->origin = origin;
            entity_link_and_touch(level, entity);
            return entity;
        }
    }
    return 0;
}

static void place(Level *level, QcEntity entity, Vec3 origin)
{
    entity_fields(level, entity)->origin = origin;
    entity_link(&level->world, entity);
}

/* Gives the pusher its new angles. They stay within a turn of 0, so that they keep their precision. */
static void turn(Fields *fields, float seconds, PusherMove *move)
{
    const Vec3 spin = vec3_scale(fields->avelocity, seconds);
    if (vec3_equal(spin, vec3(0, 0, 0)) || !vec3_is_finite(vec3_add(fields->angles, spin)))
        return;
    move->before = angles_to_axes(fields->angles);
    for (int axis = 0; axis < 3; axis++)
        fields->angles.v[axis] = fmodf(fields->angles.v[axis] + spin.v[axis], 360);
    move->after = angles_to_axes(fields->angles);
    move->pivot = fields->origin;
    move->yaw = spin.v[YAW];
    move->turns = true;
}

/* Players are not turned, since their clients control their angles. */
static void turn_riders(const Level *level, float yaw)
{
    for (size_t i = 0; i < level->scratch.pushed.count; i++) {
        const PushedEntity *moved = &level->scratch.pushed.items[i];
        if (moved->riding && moved->entity > (QcEntity)level->info.max_clients && !level->world.is_free[moved->entity])
            entity_fields(level, moved->entity)->angles.v[YAW] += yaw;
    }
}

static void advance(Level *level, QcEntity pusher, float seconds)
{
    Fields *fields = entity_fields(level, pusher);
    fields->ltime += seconds;
    const bool may_turn = level->world.turns_brushes && !vec3_equal(fields->avelocity, vec3(0, 0, 0));
    if (!may_turn && vec3_equal(fields->velocity, vec3(0, 0, 0)))
        return;

    const Vec3 origin = fields->origin, angles = fields->angles;
    PusherMove move = {vec3_scale(fields->velocity, seconds)};
    const Box reach = box_move(fields->absolute, move.offset);
    if (may_turn)
        turn(fields, seconds, &move);
    place(level, pusher, vec3_add(origin, move.offset));
    const QcEntity blocker = push_all(level, pusher, move.turns ? fields->absolute : reach, &move);
    if (!blocker) {
        if (move.turns)
            turn_riders(level, move.yaw);
        return;
    }

    if (move.turns)
        fields->angles = angles;
    place(level, pusher, origin);
    fields->ltime -= seconds;
    if (fields->blocked) {
        level->globals->self = pusher;
        level->globals->other = blocker;
        qc_call(level->qc, fields->blocked);
    }
    for (size_t i = 0; i < level->scratch.pushed.count; i++)
        place(level, level->scratch.pushed.items[i].entity, level->scratch.pushed.items[i].origin);
}

void pusher_run(Level *level, QcEntity pusher)
{
    Fields *fields = entity_fields(level, pusher);
    const float before = fields->ltime, due = fields->nextthink;
    const float seconds = due < before + level->sim.step ? due - before : (float)level->sim.step;
    if (seconds > 0)
        advance(level, pusher, seconds);

    if (due > before && due <= fields->ltime) {
        fields->nextthink = 0;
        level->globals->other = 0;
        entity_call(level, pusher, fields->think);
    }
}
