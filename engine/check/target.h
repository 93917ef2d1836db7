/* What a path on the command line stands for: files by their names in the game, and the mod that lies around them. */
#pragma once

#include "engine/check/report.h"
#include "engine/files/pack.h"

/* Zero all but the first two to start. */
typedef struct {
    Report *report;
    const char *user_root; /* where a pack inside a zip is unpacked for a while; may be NULL */

    Locations files;  /* the winner of a name first */
    size_t own_count; /* the first so many are to be checked; the rest are there to be found */
    bool is_one_file;
    char game[NAME_SIZE];   /* the name of the mod's folder */
    char parent[PATH_SIZE]; /* the folder that holds that one; "" for a mod in an archive */

    ARRAY(const char *) unpacked;
    Arena arena;
} Subject;

/* Reports the faults of the packs themselves. False if there is nothing to check. */
bool subject_gather(Subject *subject, const char *path);
/* Deletes what was unpacked, too. */
void subject_free(Subject *subject);
