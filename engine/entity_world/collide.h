/* Traces through the world and its solid entities. */
#pragma once

#include "engine/server/state.h"
#include "engine/world/hull.h"

/* The numbers are those that game code gives `traceline`. */
typedef enum {
    COLLIDE_ALL = 0,
    COLLIDE_BRUSHES = 1,
    COLLIDE_AS_MISSILE = 2, /* against monsters, the mover counts as 30 units wide */
    COLLIDE_POSED = 4,      /* for a ray: skeletal models are hit on their triangles */
} CollideMode;

/* Passes through `mover`, its owner and all that it owns. Since most things are owned by the world, the world as a
 * mover passes through those. */
Trace collide_sweep(Level *level, const Sweep *sweep, CollideMode mode, QcEntity mover);
Trace collide_ray(Level *level, Vec3 start, Vec3 end, CollideMode mode, QcEntity mover);
/* Sweeps the entity's own box against everything. */
Trace collide_entity(Level *level, QcEntity entity, Vec3 start, Vec3 end);
/* The same, but of a trace that is all solid it says no more than that. In a crowd, most of a walker's are. */
Trace collide_entity_quickly(Level *level, QcEntity entity, Vec3 start, Vec3 end);
/* Whether the entity is inside something solid. */
bool collide_is_stuck(Level *level, QcEntity entity);
/* Moves the entity straight on until it meets something, and runs the touches that follow. */
Trace collide_push(Level *level, QcEntity entity, Vec3 offset);
