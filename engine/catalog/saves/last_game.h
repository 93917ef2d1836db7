/* What Continue goes back to: the save that was last written or loaded, and the mods that were mounted then.
 * A note of it lies in the user folder. */
#pragma once

#include "engine/catalog/catalog.h"

enum { LAST_GAME_MAX_FOLDERS = 48 };

/* A note that is ready to be stored. A zeroed one stores nothing. */
typedef struct {
    char path[PATH_SIZE];
    char games[PATH_SIZE]; /* a line for each */
    bool coop;
} LastGameNote;

/* Describes the game that is mounted. */
void last_game_prepare_note(LastGameNote *note, const Files *files, bool coop);
/* `file` is the save's name in its game folder. Any thread may call this. */
bool last_game_store_note(const LastGameNote *note, const char *file, Error *error);

typedef struct {
    const char *save;            /* what `load` takes; NULL if there is nothing to go back to */
    bool coop;                   /* one that others can join over the network */
    const CatalogEntry *details; /* of the save; NULL if its header is damaged */
    const char *title;           /* of its game */

    const char *games[LAST_GAME_MAX_FOLDERS]; /* the base game first; none if they are the mounted ones */
    size_t game_count;
    const char *missing_mod; /* NULL, or why `save` is only the mounted game's newest */

    Catalog saves, mod;
    Arena arena;
} ContinuePoint;

/* Fills a zeroed ContinuePoint. If the noted save has gone, it takes the newest of the same game; if its game has gone
 * too, or with `mounted_only` is another one, the newest of the mounted game. */
void last_game_find(ContinuePoint *last, const Files *files, bool mounted_only);
void last_game_free(ContinuePoint *last);
