/* Saving and loading as the player meets them: `save`, `load`, autosaves, thumbnails and reloading after death.
 * Files are written in the background. */
#pragma once

#include "engine/host/host.h"
#include "engine/server/server.h"

typedef struct SaveCommands SaveCommands;

/* The host has its console, server and client. NULL when memory runs out. */
SaveCommands *save_commands_create(Host *host);
/* Waits for a save that is being written. Takes NULL. Destroy it before the console and the files. */
void save_commands_destroy(SaveCommands *saves);

/* Reports a finished save, and makes an autosave when one is due. Call it once a frame, before the scene is built. */
void save_commands_update(SaveCommands *saves);
/* Ask before starting the running level again, at the word of `source`. True if the level's last save was loaded
 * instead, or the player is being asked about it. */
bool save_commands_reload(SaveCommands *saves, CommandSource source);
/* Follows each level that starts, but for a load. */
void save_commands_begin_level(SaveCommands *saves, ServerStart how);

bool save_commands_saves_on_quit(const SaveCommands *saves);
/* Makes that save. */
void save_commands_before_quit(SaveCommands *saves);
/* The same before a new game or another mod, unless the last save is only seconds old. */
void save_commands_before_leaving(SaveCommands *saves);
