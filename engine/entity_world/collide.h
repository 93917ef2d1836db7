/* Traces through the world and its solid entities. */
#pragma once

#include "engine/entity_world/entity_world.h"
#include "engine/world/hull.h"

/* The numbers are those that game code gives `traceline`. */
typedef enum {
    COLLIDE_ALL = 0,
    COLLIDE_BRUSHES = 1,
    COLLIDE_AS_MISSILE = 2, /* against monsters, the mover counts as 30 units wide */
    COLLIDE_POSED = 4,      /* for a ray: skeletal models are hit on their triangles */
} CollideMode;

/* Sweeps a box against the map and the solid entities, except for `mover`, its owner and all that it owns. An entity
 * with no owner counts as owned by the world, so a `mover` of 0 passes through most entities. */
Trace collide_sweep(EntityWorld *world, const Sweep *sweep, CollideMode mode, QcEntity mover);
Trace collide_ray(EntityWorld *world, Vec3 start, Vec3 end, CollideMode mode, QcEntity mover);
/* Sweeps the entity's own box against everything. */
Trace collide_entity(EntityWorld *world, QcEntity entity, Vec3 start, Vec3 end);
/* Faster in a crowd: it stops at the first entity that holds the whole sweep. If the result is `all_solid`, only that
 * and `start_solid` are valid; otherwise it is the same. */
Trace collide_entity_quickly(EntityWorld *world, QcEntity entity, Vec3 start, Vec3 end);
/* Whether the entity is inside something solid. */
bool collide_is_stuck(EntityWorld *world, QcEntity entity);

/* Puts a trace against one entity in place of the result so far, if it prevails. One that begins in the entity replaces
 * even a shorter one, which is why the order matters. */
static inline bool collide_merge(Trace *result, Trace trace, int32_t entity)
{
    if (result->all_solid || !(trace.start_solid || trace.fraction < result->fraction))
        return false;
    trace.entity = entity;
    trace.start_solid |= result->start_solid;
    *result = trace;
    return true;
}

/* As collide_sweep, but through the owner's own trace if it has one. */
static inline Trace collide_as_owner(EntityWorld *world, const Sweep *sweep, CollideMode mode, QcEntity mover)
{
    return world->desc.trace ? world->desc.trace(world->desc.user, sweep, (int)mode, mover)
                             : collide_sweep(world, sweep, mode, mover);
}
