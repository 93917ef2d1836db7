/* The commands that list, install and switch between games, mods and maps. */
#pragma once

#include "engine/host/mount.h"

/* False when memory runs out. */
bool game_commands_declare(Mount *mount);
/* Installs or plays what was dropped on the window or named on the command line. Reports its own errors. */
bool game_commands_open_file(Mount *mount, const char *path);
/* The same for a player who is there to answer, and is first asked about a map that needs another mod. */
bool game_commands_open_file_and_ask(Mount *mount, const char *path);
/* Deletes what a download brought, and first leaves the game if that mod is part of it. */
bool game_commands_uninstall(Mount *mount, const char *game, Error *error);
