/* Finds where Ironwail, vkQuake and QuakeSpasm keep a player's files, and copies saves from there. Nothing here writes
 * to their folders. */
#pragma once

#include "engine/catalog/installs/installs.h"

enum { OTHER_ENGINES_MAX = 12, OTHER_ENGINE_CONFIGS = 3 };

typedef struct {
    const char *name;                          /* "Ironwail" */
    const char *folder;                        /* holds id1 and the mods */
    const char *configs[OTHER_ENGINE_CONFIGS]; /* in the order in which that engine runs them */
    size_t config_count;
    int64_t last_used; /* seconds since 1970 */
} OtherEngine;

typedef struct {
    OtherEngine items[OTHER_ENGINES_MAX];
    size_t count;
} OtherEngines;

/* Looks in each engine's own folders, in `current` and in the other copies of the game. The one that was used last
 * comes first. The texts are kept in `arena`. */
void other_engines_find(const SearchRoots *roots, const Install *current, Arena *arena, OtherEngines *found);
/* The same in one folder, which may be that of a base game. */
void other_engines_inspect(const SearchRoots *roots, const char *folder, Arena *arena, OtherEngines *found);

/* Copies every game's saves to the user folder, with their dates. One that the search path has already is skipped, and
 * one whose name is taken gets the engine's name added. `copied` counts them even after an error. */
bool other_engine_copy_saves(const OtherEngine *engine, const SearchPath *search, size_t *copied, Error *error);
