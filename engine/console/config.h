/* The player's settings: one file for every game, which holds only the cvars and binds that the player chose.
 * A game's quake.rc supplies defaults under them. The host calls, in this order:
 *
 *     config_load(console, user_root, &error);      at once: a cvar gets its stored value as it is declared
 *     config_set_arguments(console, &command_line);
 *     config_start_game(console);                   after each mount
 *     config_save(console, &error);                 on leaving a menu, and at the end */
#pragma once

#include "engine/base/error.h"
#include "engine/console/command_line.h"
#include "engine/console/console.h"

#define CONFIG_FILE_NAME "sconce.cfg"

/* Reads the settings in `user_root`. Having none is no error. */
bool config_load(Console *console, const char *user_root, Error *error);
/* Puts the settings that have changed since the last load or save into the file as it is now, so that what another
 * copy of the program or an editor wrote is kept. One that cannot be read is never written over.
 * Does nothing without a config_load. */
bool config_save(Console *console, Error *error);

/* Whether there is a user folder with no settings file in it, as on a first start. `writeconfig` always makes one. */
bool config_is_missing(const Console *console);

/* Keeps the `+commands` for `stuffcmds`. They run once, even if no quake.rc asks for them. */
void config_set_arguments(Console *console, const CommandLine *line);
/* Drops the last game's defaults and aliases, and puts the mounted game's quake.rc at the front of the queue. */
void config_start_game(Console *console);
/* Forgets every choice, of cvar and of bind, which leaves the defaults. */
void config_reset(Console *console);
