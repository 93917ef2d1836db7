#include "engine/server/physics/mover.h"

#include "engine/entity_world/candidates.h"
#include "engine/entity_world/collide.h"
#include "engine/entity_world/volumes.h"
#include "engine/server/entities.h"
#include "engine/server/physics/physics.h"

static MoveMode mode_of(const Fields *fields)
{
    if (fields->movetype == MOVETYPE_WALK)
        return MOVE_WALKING;
    return fields->movetype == MOVETYPE_NOCLIP ? MOVE_NOCLIP : MOVE_FLYING;
}

static void read_body(Mover *mover)
{
    const Fields *fields = entity_fields(mover->level, mover->entity);
    mover->body = (Body){
        .origin = fields->origin,
        .velocity = fields->velocity,
        .box = fields->box,
        .mode = mode_of(fields),
        .on_ground = bits_any(fields->flags, FL_ONGROUND),
        .ground_entity = (int32_t)fields->groundentity,
        .angles = fields->angles,
        .view_angles = fields->v_angle,
        .eye_height = fields->view_ofs.z,
        .water_level = fields->waterlevel,
        .water_jumping = bits_any(fields->flags, FL_WATERJUMP),
        .water_jump_velocity = fields->movedir,
        .hold_until = fields->teleport_time,
    };
}

void mover_end(const Mover *mover)
{
    Fields *fields = entity_fields(mover->level, mover->entity);
    const Body *body = &mover->body;
    fields->origin = body->origin;
    fields->velocity = body->velocity;
    fields->groundentity = (QcEntity)body->ground_entity;
    fields->teleport_time = body->hold_until;
    bits_set(&fields->flags, FL_ONGROUND, body->on_ground);
    bits_set(&fields->flags, FL_WATERJUMP, body->water_jumping);
    candidates_mark_dirty(&mover->level->world, mover->entity);
}

static Trace trace(void *user, Vec3 start, Vec3 end)
{
    const Mover *mover = user;
    return collide_entity(&mover->level->world, mover->entity, start, end);
}

static Trace trace_brushes(void *user, Vec3 start, Vec3 end)
{
    const Mover *mover = user;
    return collide_ray(&mover->level->world, start, end, COLLIDE_BRUSHES, mover->entity);
}

static int contents(void *user, Vec3 point)
{
    const Mover *mover = user;
    return volumes_contents(&mover->level->world, point);
}

static bool is_ground(void *user, int32_t entity)
{
    const Mover *mover = user;
    return entity_fields(mover->level, (QcEntity)entity)->solid == SOLID_BSP;
}

static bool hit(void *user, Body *body, int32_t entity)
{
    Mover *mover = user;
    mover_end(mover);
    entity_run_impact(mover->level, mover->entity, qc_entity_or_world(mover->level->qc, (QcEntity)entity));
    read_body(mover);
    return !mover->level->world.is_free[mover->entity];
}

static Trace push(void *user, Body *body, Vec3 offset)
{
    Mover *mover = user;
    mover_end(mover);
    const Trace result = physics_push(mover->level, mover->entity, offset);
    read_body(mover);
    return result;
}

void mover_begin(Mover *mover, Level *level, QcEntity entity)
{
    mover->level = level;
    mover->entity = entity;
    mover->world = (MoveWorld){trace, trace_brushes, contents, is_ground, hit, push, mover};
    read_body(mover);
}
