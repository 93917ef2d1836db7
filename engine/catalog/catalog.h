/* Lists of what can be played, for menus and completion. A file that cannot be read is left out. */
#pragma once

#include "engine/base/array.h"
#include "engine/catalog/map_summaries.h"
#include "engine/files/files.h"

/* No text is NULL: what is unknown, or does not apply, is "". Titles are one line, in Quake's characters. */
typedef struct {
    const char *name;    /* what `game`, `map`, `playdemo`, `load` or `music` takes */
    const char *title;   /* a mod's or a map's title; that of the map in a demo or a save */
    const char *game;    /* the game folder that it comes from */
    const char *picture; /* a file's name, with its extension, for files_read */
    const char *map;     /* the map in a demo or a save */
    const char *detail;  /* a save's "kills: 3/40"; a map's episode */
    int64_t modified;    /* seconds since 1970 */
    uint32_t nanoseconds;
    float seconds;  /* a save's time in the level */
    int skill;      /* a save's */
    LevelKind kind; /* a map's */
    int episode;    /* a map's, by its name */
    bool current;   /* it comes from the last game folder; for a mod, it is that folder */
    bool automatic; /* an autosave */
    bool is_coop;   /* a save of a co-op game */
    bool borrowed;  /* a save of the re-release's own; `game` is the one that it names */
} CatalogEntry;

/* A zeroed one is empty and ready. */
typedef struct Catalog {
    ARRAY(CatalogEntry) entries;
    Arena arena;
} Catalog;

/* Each of these replaces what `list` held. */

/* The game folders in every root: the base game, the official add-ons, then the rest by name. */
void catalog_mods(Catalog *list, const Files *files);
/* Only the one of that name, if it is installed. */
void catalog_one_mod(Catalog *list, const Files *files, const char *name);
/* Maps that have a player start: those of the last game folder first, then by name. */
void catalog_maps(Catalog *list, const Files *files, MapSummaries *summaries);
/* Those whose names begin with `start`, without waiting: a map that has not been read yet has no title. */
void catalog_maps_so_far(Catalog *list, const Files *files, MapSummaries *summaries, const char *start);
/* In the same order as maps. */
void catalog_demos(Catalog *list, const Files *files);
/* The saves of the last game folder, and the re-release's for any game, newest first. */
void catalog_saves(Catalog *list, const Files *files);
/* Only the one at that path on disk, if its header can be read. */
void catalog_one_save(Catalog *list, const char *path);
/* The re-release keeps its saves beside its game folders, with names like ours, so they are called "rerelease/NAME".
 * Finds such a `file` on disk. */
bool catalog_borrowed_save(const Files *files, const char *file, char path[PATH_SIZE]);
void catalog_music(Catalog *list, const Files *files);
void catalog_skyboxes(Catalog *list, const Files *files);

/* The folders inside one on disk, for a browser: `title` is a folder's name, ".." first, and `name` its whole path.
 * `current` marks those that hold a game. For "", lists the drives or the root. */
void catalog_folders(Catalog *list, const char *path);
/* The folder above an absolute one, which is "" above a drive or a network share. False for the root. */
bool catalog_folder_above(const char *folder, char above[PATH_SIZE]);

/* By name, in any letter case. NULL if there is none. */
const CatalogEntry *catalog_find(const Catalog *list, const char *name);
void catalog_free(Catalog *list);
