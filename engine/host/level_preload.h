/* A graphics driver takes a good part of a second to start. Meanwhile other threads load the level that the command
 * line or quake.rc is likely to ask for. It is only a guess: what it loads in vain is freed with the first level. */
#pragma once

#include "engine/host/host.h"

/* Needs the game to be mounted. Until level_preload_finish, leave the host's assets alone, and write no files. */
void level_preload_begin(Host *host);
void level_preload_finish(Host *host);
