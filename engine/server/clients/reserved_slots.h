/* The places that a co-op game keeps for its players: after a load, a change of level, or a lost connection.
 * A player's body waits outside the world. Other entities refer to a player by number, so a client who returns is
 * moved to the slot that it had. */
#pragma once

#include "engine/server/state.h"

/* Takes the player's entity out of the world, into its seat. False when memory runs out. */
bool seats_take_body(Level *level, QcEntity player);
bool seats_any(const Level *level);
/* Swaps the waiting bodies with their empty slots, so that a save or game code can have them. Call it again to undo. */
void seats_swap_bodies(const Level *level);
/* The seat that is kept at a slot, or the one that its player would have. It has no `body`. */
Seat seats_describe(const Level *level, int slot);

/* Puts a loaded co-op level in the running one's place. */
void seats_open(Level *level);
/* Keeps the body of a client whose connection has ended, if this is co-op. */
void seats_keep(Level *level, ServerClient *client);
/* Before a client's messages: takes its body out of the world when it falls silent, and back when it is heard. */
void seats_watch(Level *level, ServerClient *client);
/* After the clients' messages: spawns those that wait for a seat. A loaded game starts once no client is loading. */
void seats_assign(Level *level);
