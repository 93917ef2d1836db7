/* Finds the copies of the game on this computer. Nothing here writes to their folders. */
#pragma once

#include "engine/base/log.h"
#include "engine/catalog/installs/search_roots.h"
#include "engine/files/files.h"

typedef struct {
    const char *folder;    /* the base directory */
    const char *base_game; /* "id1", or "lq1" for LibreQuake */
    const char *found_in;  /* "Steam", "GOG", "current folder"... */
    const char *addons;    /* where the re-release keeps its add-ons and saves, or NULL */
    bool rerelease;
} Install;

enum { INSTALLS_MAX = 16 };

typedef struct {
    Install items[INSTALLS_MAX];
    size_t count;
} Installs;

/* All that can be found, the best first. The texts are kept in `arena`. A store's file that cannot be read gets a
 * warning, and the search goes on. */
void installs_find(const SearchRoots *roots, Log log, Arena *arena, Installs *found);
/* The game in one folder, as -basedir or the player names it; its id1 or a pack in that will do as well.
 * `base_game` is NULL, or the value of -basegame. The error says what was looked for. */
bool installs_inspect(const char *folder, const char *base_game, Arena *arena, Install *install, Error *error);
/* Makes `install` the one that installs_find prefers to the stores' from now on. */
bool installs_remember(const Install *install, const char *user_root, Error *error);

/* A mod's name from what was typed for it. NULL when memory runs out. */
const char *installs_game_name(const Install *install, const char *typed, Arena *arena);
/* The search path for `mods` on top of an install. It points into `arena` and the arguments. False without memory. */
bool installs_search_path(const Install *install, const char *const *mods, size_t mod_count, const char *user_root,
                          Arena *arena, SearchPath *path);
