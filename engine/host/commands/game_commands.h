/* The commands that list, install and switch between games, mods and maps, and Tab's lists of their names. */
#pragma once

#include "engine/host/host.h"

/* False when memory runs out. */
bool game_commands_declare(Host *host);
/* Installs or plays what was dropped on the window or named on the command line. Reports its own errors. */
bool game_commands_open_file(Host *host, const char *path);
