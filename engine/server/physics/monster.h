/* How monsters get about: in whole strides, which either succeed or are not taken. */
#pragma once

#include "engine/server/progdefs.h"

typedef struct Level Level;

/* Whether there is floor within a step under the middle and every corner. */
bool monster_has_footing(Level *level, QcEntity monster);
/* Turns towards `ideal_yaw` by at most `yaw_speed`. */
void monster_turn(Fields *fields);
/* One stride, up or down a stair if need be. False if it cannot be taken. */
bool monster_walk(Level *level, QcEntity monster, float yaw, float distance);
/* One stride towards `goalentity`, or round what is in the way. */
void monster_pursue(Level *level, QcEntity monster, float distance);
