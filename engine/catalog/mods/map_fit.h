/* Finds the installed mod that a map was made for, by comparing its entities with each mod's game code. */
#pragma once

#include "engine/catalog/downloads/import.h"

typedef struct {
    char missing[NAME_SIZE];       /* the classes that the running game lacks, as a phrase in ASCII */
    char mod[NAME_SIZE];           /* the mod that fits best, or "" if none does */
    char still_missing[NAME_SIZE]; /* what that one lacks too, or "" */
    bool mod_has_map;              /* it has this very map, so there is nothing to ask */
    char pack[NAME_SIZE];          /* the map's game folder, if that has only maps and no game code; or "" */
    char absent_base[NAME_SIZE];   /* the mod that this folder was made for, if it is not installed; or "" */
} MapFit;

/* Whether `map` has entities that the running game lacks. A map that came with the running game code, or was put
 * over that mod on purpose, is at home whatever it has. Only for a misfit are other mods read. */
bool map_fit_find_misfit(const Files *files, const char *map, MapFit *fit);
/* Two sentences for the player, with `gap` between them. */
void map_fit_describe(const MapFit *fit, const char *map, const char *gap, char *text, size_t size);
/* Makes the choice of `mod` last. A folder of maps gets it as its base, and a loose map is copied into it.
 * `import` then names the game to switch to and the map to start. */
bool map_fit_settle(const Files *files, const char *map, const char *mod, Import *import, Error *error);
