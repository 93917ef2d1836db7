/* The client slots that a co-op game reserves for its players after a load, a change of level or a lost connection.
 * While a player is away, their entity's fields (the body) are kept outside the world. Other entities refer to a player
 * by number, so a client who returns is moved to the slot that it had. */
#pragma once

#include "engine/server/clients/server_client.h"
#include "engine/server/simulation.h"

typedef struct Level Level;

/* The fields of the player who waits in a slot that `has_body`. */
QcWord *reserved_slots_body(const Level *level, int slot);
/* Takes the player's entity out of the world, and keeps its fields in the reserved slot. */
void reserved_slots_take_body(Level *level, QcEntity player);
bool reserved_slots_any(const Level *level);
/* Swaps the kept bodies with their empty entities, so that a save or game code can see them. Call it again to undo. */
void reserved_slots_swap_bodies(const Level *level);
/* The reservation at a slot or, if a player is in the game there, the one that they would leave behind. */
ReservedSlot reserved_slots_describe(const Level *level, int slot);

/* Replaces the running level with a loaded co-op one, which stays paused until its players have joined. */
void reserved_slots_open(Level *level);
/* Keeps the body of a client whose connection has ended, if this is co-op. */
void reserved_slots_keep(Level *level, ServerClient *client);
/* Call this before reading a client's messages. It takes a silent client's body out of the world, and puts it back when
 * the client is heard again. */
void reserved_slots_watch(Level *level, ServerClient *client);
/* Call this after reading the clients' messages. It gives a slot to each client that waits for one, and starts a
 * loaded game once no client is still loading. */
void reserved_slots_assign(Level *level);
