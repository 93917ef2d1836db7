/* Clients that game code plays. A bot has a link that leads nowhere, so the rest of the server takes it for a player.
 * It stays through changes of level and saves, and leaves when a new game starts. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Gives a new bot the highest free slot, and returns its entity, or the world. Game code then runs ClientConnect and
 * PutClientInServer itself. While a level spawns, the last one still has the clients, so the bot waits for its slot. */
QcEntity bots_spawn(Level *level);
bool bots_is_waiting(const Level *level, QcEntity entity);
/* Call this once the level has replaced the last one. */
void bots_seat_waiting(Level *level);
/* Adds a bot that will take up a loaded game's reserved slot. */
void bots_resume(Level *level, const ReservedSlot *reserved, uint8_t colours);
/* Does what a client's messages would: answers the signon, takes its `netname`, and moves by its `movement`. */
void bots_drive(Level *level, ServerClient *bot);
