/* The places that a co-op game keeps for its players: after a load, a change of level, or a lost connection.
 * A player's body waits outside the world. Other entities refer to a player by number, so a client who returns is
 * moved to the slot that it had. */
#pragma once

#include "engine/server/clients/server_client.h"
#include "engine/server/simulation.h"

typedef struct Level Level;

/* The fields of the player who waits in a slot that `has_body`. */
QcWord *reserved_slots_body(const Level *level, int slot);
/* Takes the player's entity out of the world, and keeps its fields in the reserved slot. */
void reserved_slots_take_body(Level *level, QcEntity player);
bool reserved_slots_any(const Level *level);
/* Swaps the waiting bodies with their empty slots, so that a save or game code can have them. Call it again to undo. */
void reserved_slots_swap_bodies(const Level *level);
/* The reservation at a slot or, if a player is in the game there, the one that they would leave behind. */
ReservedSlot reserved_slots_describe(const Level *level, int slot);

/* Puts a loaded co-op level in the running one's place. */
void reserved_slots_open(Level *level);
/* Keeps the body of a client whose connection has ended, if this is co-op. */
void reserved_slots_keep(Level *level, ServerClient *client);
/* Before a client's messages: takes its body out of the world when it falls silent, and back when it is heard. */
void reserved_slots_watch(Level *level, ServerClient *client);
/* After the clients' messages: spawns those that wait for a reserved slot. A loaded game starts once no client is
 * loading. */
void reserved_slots_assign(Level *level);
