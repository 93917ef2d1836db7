/* A client's update for one tick: the time, its player, the entities that it may see, and sounds and effects. */
#pragma once

#include "engine/base/writer.h"
#include "engine/net/messages.h"
#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* For a client with no extensions. Valid until Level.message is next used. */
Bytes updates_build(Level *level, ServerClient *client);
bool updates_is_drawn(const Level *level, const Fields *fields);
/* False if game code keeps the entity from this player. */
bool updates_is_meant_for(const Level *level, QcEntity entity, QcEntity player);
/* Fills Level.scratch.visible, in order of number. */
void updates_list_visible(Level *level, QcEntity player);
ClientData updates_describe_player(const Level *level, QcEntity player);
/* Damage taken, a forced view, and the player's own numbers unless those go as stats. */
void updates_write_player(Level *level, const ServerClient *client, Writer *out);
void updates_write_stat(Writer *out, uint32_t stat, float value);
/* A muzzle flash lasts for one update. Call this after every client's update has been built. */
void updates_clear_muzzle_flashes(Level *level);

/* The PVS row of a player's eye. */
const uint8_t *updates_player_pvs(Level *level, QcEntity player);
