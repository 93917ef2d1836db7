/* Applies the server's messages about the player: client data, damage and the player's entity. */
#pragma once

#include "engine/client/game.h"

void player_set_stat(Game *game, size_t index, int32_t value);
/* For a stat that has a message of its own. With PEXT2_PREDINFO, some of them move the view. */
void player_set_sent_stat(Game *game, size_t index, int32_t whole, float number);
/* Call it after each SVC_ENTITY_DELTAS. */
void player_follow_deltas(Game *game, bool is_new_update);
void player_set_data(Game *game, const ClientData *data);
/* Updates the view weapon from the player's entity, which has just been updated. */
void player_follow_entity(Game *game, const Entity *entity);
void player_force_aim(Game *game, Vec3 angles);
void player_take_damage(Game *game, const Damage *damage);
