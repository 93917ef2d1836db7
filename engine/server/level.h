/* Making a level beside the one that runs. clients_enter_level then puts it in that one's place. */
#pragma once

#include "engine/server/state.h"

/* Loads progs.dat and the map, and runs no game code. */
Level *level_load(Server *server, const char *map, int max_clients, Error *error);
/* Spawns the map's entities by the rules' cvars and Level.serverflags, and lets them settle.
 * After a failure the level is only good to destroy. */
bool level_spawn(Level *level, Error *error);
/* Takes NULL. */
/* The same in its two steps. */
Level *level_load_code(Server *server, int max_clients, Error *error);
bool level_load_map(Level *level, const char *map, Error *error);
void level_destroy(Level *level);
/* Logs the stack trace of a fault in game code. True if there has been none. */
bool level_check(const Level *level, Error *error);
