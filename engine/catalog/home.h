/* Chooses the folder that a download goes to: its earlier version's, or else one of its own. Private to this folder. */
#pragma once

#include "engine/catalog/contents.h"
#include "engine/catalog/record.h"
#include "engine/files/files.h"

/* `top` is the mod's folder in the download at `path`. Fills `game`, and the record's `download` and `base`. */
bool home_choose(const SearchPath *search, const char *path, const char *top, const Contents *contents,
                 char game[NAME_SIZE], Record *record, Error *error);
