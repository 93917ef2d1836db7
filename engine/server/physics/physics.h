/* One step of the world: each entity in turn thinks, and moves by its `movetype`. */
#pragma once

#include "engine/base/trace.h"
#include "engine/move/move.h"
#include "engine/server/progdefs.h"

typedef struct Level Level;

/* Runs StartFrame and every entity for Level.step, and advances the time. */
void physics_run(Level *level);
/* In pusher.c. Moves a door, lift or train for this step, or until its next think by its own clock, `ltime`. */
void pusher_run(Level *level, QcEntity pusher);

/* The parts that players share with other entities. */

/* Runs the entity's think if it is due within this step. False if that removed it. */
bool physics_think(Level *level, QcEntity entity);
/* Runs the entity's `customphysics` in place of its think and its move. False if it has none. */
bool physics_run_custom(Level *level, QcEntity entity);
/* Clamps each axis of the velocity, and zeroes NaNs there and in the origin. */
void physics_limit_velocity(const MoveRules *rules, Fields *fields);
void physics_fall(const Level *level, QcEntity entity);
/* Moves the entity in a straight line until it hits something, and runs the touch functions that follow. */
Trace physics_push(Level *level, QcEntity entity, Vec3 offset);
void physics_slide(Level *level, QcEntity entity);
/* Thinks, then flies, falls or bounces. */
void physics_toss(Level *level, QcEntity entity);
