/* Where Steam, GOG and Epic say that they put the game. Private to this folder. */
#pragma once

#include "engine/catalog/installs/installs.h"

typedef struct {
    const SearchRoots *roots;
    Arena *arena; /* the results' */
    Arena scratch;
    Installs *found;
    Log log;
} InstallSearch;

/* Adds the games in `folder` and in its rerelease/, if there are any and they are new. Takes NULL for either path.
 * `saved_games` is that of the Windows, real or not, that the store runs the game in. */
void install_search_try(InstallSearch *search, const char *folder, const char *found_in, const char *saved_games);
/* The path of `name` in `folder` if it exists, in any letter case, or NULL. Takes a NULL folder. */
const char *install_search_path(InstallSearch *search, const char *folder, const char *name);

void stores_search(InstallSearch *search);
