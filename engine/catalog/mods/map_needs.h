/* What a map asks of game code: a spawn function for each class of entity, and a field for each key. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/name_map.h"
#include "engine/files/files.h"

typedef struct {
    const char *name;
    size_t uses;
    bool is_met; /* by the game code that was last compared */
} Need;

typedef struct {
    ARRAY(Need) list;
    NameMap places;
} NeedSet;

/* Starts zeroed. */
typedef struct {
    NeedSet classes, keys;
    Arena arena;
} MapNeeds;

typedef struct {
    size_t classes, keys; /* how many of each the game code lacks */
    size_t function_count;
} Shortfall;

/* With `follows_exits`, the maps of its game folder that it leads to count too. What cannot be read needs nothing. */
void map_needs_gather(MapNeeds *needs, const Files *files, const char *map, bool follows_exits);
/* Compares them with the progs.dat of `files`. False if there is none, or it cannot run. */
bool map_needs_compare(MapNeeds *needs, const Files *files, Shortfall *shortfall);
/* Names the most used of the classes that the last comparison missed: "monster_gug, func_laser and 3 more". */
void map_needs_describe(const MapNeeds *needs, char text[NAME_SIZE]);
void map_needs_free(MapNeeds *needs);
