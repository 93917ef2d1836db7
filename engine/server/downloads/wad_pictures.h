/* The pictures that a mod's gfx.wad adds or changes. Such a file is mostly a copy of the base game's, which a server
 * may not give away, so it is never sent whole. */
#pragma once

#include "engine/files/files.h"

/* Calls `visit` for each, as an LMP file in `arena`, under its name in DOWNLOAD_WAD_FOLDER. */
void wad_pictures_list(const Files *files, Arena *arena, void (*visit)(void *user, const char *name, Bytes picture),
                       void *user);
