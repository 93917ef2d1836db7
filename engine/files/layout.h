/* Works out where to install each file of a download, however its author arranged the archive's folders. */
#pragma once

#include "engine/files/pack.h"

enum { LAYOUT_MAX_MODS = 64 };

typedef struct {
    const char *name; /* inside the mod's folder; NULL for a file that is left out */
    size_t mod;
    bool is_unused; /* a map, a pack, art or a zip, for which there was no place that the game looks in */
} Place;

/* Starts zeroed. Its texts are in the arena that it was made with. */
typedef struct {
    /* Each mod's root folder in the download, with its last slash, or "". The main mod is first. There are several only
     * if several folders have game code or, where none has, a start map. */
    const char *roots[LAYOUT_MAX_MODS];
    size_t mod_count;
    bool is_playable;                /* there is a map, game code or a pack */
    int first_paks[LAYOUT_MAX_MODS]; /* the lowest number that each mod's paks came with, or -1 */
    Place *places;                   /* for each file */
} Layout;

/* Fills in all but the places. Refuses files with no mod among them, or with a name that points outside. */
bool layout_find_roots(Layout *layout, const Locations *files, Arena *arena, Error *error);
/* Then gives each file a place of its own. False when memory runs out. */
bool layout_place_files(Layout *layout, const Locations *files, Arena *arena);
/* Where a file goes in the mod whose root is `top`, judged by its name alone and not by the files around it. */
bool layout_plain_place(const char *top, const char *name, char place[NAME_SIZE]);
