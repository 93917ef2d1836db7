/* What the server does for the players who share its program's window. */
#pragma once

#include "engine/server/server.h"

/* The slots of a level that would otherwise have `slots`. A game for one gets the most that split screen can use. */
int split_screen_slots(const Server *server, int slots);
/* Call it before a level spawns. A private game is co-op unless the player has asked for deathmatch, and `coop` goes
 * back to what it was when such a game ends. */
void split_screen_set_rules(const Server *server, bool is_private);
