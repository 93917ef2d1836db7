/* Narrows the searches that Quake makes over every entity, `findradius` and a pusher's, with the same results.
 *
 * Those searches read live fields, but the broad phase knows where an entity was last linked, and game code may move
 * one without linking it. So an entity is a stray, and on every list, from when its place, size or ground is written
 * until it is seen to be within its linked box and to stand on no other entity. Players are always strays. */
#pragma once

#include "engine/server/state.h"

/* False when memory runs out. */
bool candidates_init(Level *level);
/* Due when the engine has moved an entity, or set its ground, and game code may run before it is linked. */
void candidates_notice(Level *level, QcEntity entity);
/* Lets go of the strays that have settled. Not while game code runs, since it may hold a field's address. */
void candidates_tidy(Level *level);

/* Lists at least those entities whose absolute box touches `box`, whose centre lies in it, or whose ground is not the
 * world; but maybe not one that neither moves nor is solid. The list lasts until the next one. */
void candidates_gather(Level *level, Box box);
/* The next on the list, by number, that is in use; the world after the last. */
QcEntity candidates_after(const Level *level, QcEntity entity);
