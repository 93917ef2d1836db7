/* What the server's messages about the player do to the game. */
#pragma once

#include "engine/client/game.h"

void player_set_stat(Game *game, size_t index, int32_t value);
void player_set_data(Game *game, const ClientData *data);
/* Follows the player's entity, just updated, with the weapon in view. */
void player_follow_entity(Game *game, const Entity *entity);
void player_force_aim(Game *game, Vec3 angles);
void player_take_damage(Game *game, const Damage *damage);
