/* Monster movement, for `walkmove`, `movetogoal` and their kin. A step is either taken whole or not at all. */
#pragma once

#include "engine/server/progdefs.h"

typedef struct Level Level;

/* Whether there is floor within a step under the middle and every corner. */
bool monster_check_bottom(Level *level, QcEntity monster);
/* Turns towards `ideal_yaw` by at most `yaw_speed`. */
void monster_change_yaw(Fields *fields);
/* Takes one step, up or down a stair if need be. False if it cannot be taken. */
bool monster_walk(Level *level, QcEntity monster, float yaw, float distance);
/* Takes one step towards `goalentity`, or round what is in the way. */
void monster_move_to_goal(Level *level, QcEntity monster, float distance);
