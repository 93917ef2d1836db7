/* Speeds up `findradius` and a pusher's search for entities in its way. Quake tests every entity for these; this module
 * gives a shorter list of candidates to test, with the same results in the same order.
 *
 * The broad phase alone is not enough. It knows where an entity was last linked, but these searches read the live
 * fields, and game code may move an entity without linking it. So writing an entity's origin, size, ground, `solid`
 * or `movetype` marks it dirty, and a dirty entity is a candidate in every search. It becomes clean again once its
 * centre is inside its linked box and it stands on no other entity. */
#pragma once

#include "engine/entity_world/entity_world.h"

/* Has the machine mark an entity dirty when game code writes those fields. entity_world_init calls it. */
void candidates_watch_fields(EntityWorld *world);

/* Call this after C code has moved an entity or set its ground, if game code may run before it is linked. */
static inline void candidates_mark_dirty(EntityWorld *world, QcEntity entity)
{
    world->qc->written[entity] = true;
}

/* Marks clean the entities that qualify. Do not call it while game code runs, which may hold a field's address. */
void candidates_clear_dirty(EntityWorld *world);

/* Starts a new list. It has every entity whose absolute box touches `box`, whose centre lies in `box`, or that stands
 * on another entity, and may have more. It may leave out one that is both SOLID_NOT and MOVETYPE_NONE. */
void candidates_gather(EntityWorld *world, Box box);
/* The next candidate in use with a number above `entity`, or 0 after the last. */
QcEntity candidates_after(const EntityWorld *world, QcEntity entity);
