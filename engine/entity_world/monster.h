/* Monster movement, for `walkmove`, `movetogoal` and their kin. A step is either taken whole or not at all. */
#pragma once

#include "engine/entity_world/entity_world.h"

/* Whether there is floor within a step under the middle and every corner. */
bool monster_check_bottom(EntityWorld *world, QcEntity monster);
/* Turns towards `ideal_yaw` by at most `yaw_speed`. */
void monster_change_yaw(const EntityWorld *world, QcEntity monster);
/* Takes one step, up or down a stair if need be. False if it cannot be taken. */
bool monster_walk(EntityWorld *world, QcEntity monster, float yaw, float distance);
/* Takes one step towards `goalentity`, or round what is in the way. */
void monster_move_to_goal(EntityWorld *world, QcEntity monster, float distance);
