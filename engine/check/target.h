/* Expands one path from the command line into the files to check, under their names in the game, and finds the mod
 * that they belong to. */
#pragma once

#include "engine/check/report.h"
#include "engine/files/pack.h"

/* Set the first two members, and zero the rest. */
typedef struct {
    Report *report;
    const char *user_root; /* where a pack inside a zip is unpacked for a while; may be NULL */

    Locations files;  /* where names repeat, the first has priority */
    size_t own_count; /* this many are checked; the rest only satisfy references */
    bool is_one_file;
    char game[NAME_SIZE];   /* the name of the mod's folder */
    char parent[PATH_SIZE]; /* the folder that holds that one; "" for a mod in an archive */

    ARRAY(const char *) unpacked;
    Arena arena;
} Target;

/* Reports the faults of the packs themselves. False if there is nothing to check. */
bool target_gather(Target *target, const char *path);
/* Deletes what was unpacked, too. */
void target_free(Target *target);
