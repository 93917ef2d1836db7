/* What a game folder holds, mounted or not. */
#pragma once

#include "engine/catalog/catalog.h"

typedef struct {
    char folder[PATH_SIZE];      /* on disk; "" if no root has it */
    char download[NAME_SIZE];    /* the file that it was installed from, or "" */
    uint64_t size;               /* of what that brought */
    char base[NAME_SIZE];        /* the mod that goes straight underneath, or "" */
    char absent_base[NAME_SIZE]; /* one that should go underneath and is not installed, or "" */
    bool is_from_library;
    bool can_remove; /* a download's files are there, and it is not the base game */
    bool has_code;
    size_t level_count;
} InstalledMod;

void installed_mod_describe(InstalledMod *mod, const Files *files, const char *game);
/* The mods that mount `game` beneath themselves, directly or through another. */
void installed_mod_dependents(Catalog *list, const Files *files, const char *game);

/* The mods that have game code of their own, the base game among them. */
void installed_mod_list_bases(Catalog *list, const Files *files);
/* From now on `game` is mounted over `base`, which may be the base game. */
bool installed_mod_set_base(const Files *files, const char *game, const char *base, Error *error);
/* Whether `game GAME` would mount what is mounted now. */
bool installed_mod_is_running(const Files *files, const char *game);

/* The files of that one game folder, loose or packed, from the roots of `files`. The caller destroys the result. */
Files *installed_mod_open(const Files *files, const char *game, Error *error);
/* The same, but quicker, since it leaves out the loose files in all folders but maps/. */
Files *installed_mod_glance(const Files *files, const char *game, Error *error);
