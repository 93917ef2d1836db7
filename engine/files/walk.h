/* Visits the files in and below a folder on disk, except names that start with a dot. Private to this folder. */
#pragma once

#include "engine/files/disk.h"

/* Links can make a folder endless, in depth and in breadth. */
enum { WALK_MAX_DEPTH = 12, WALK_MAX_ENTRIES = 500000 };

/* Set the first three to five members, and zero the rest. */
typedef struct {
    const char *root;
    bool (*visit)(void *user, const char *name, const DiskInfo *info); /* `name` starts from the root */
    void *user;
    /* Called before the files of each folder below the root. May be NULL. */
    bool (*enter)(void *user, const char *name, const DiskInfo *info, const DiskListing *listing);
    const char *only_folder; /* the one folder below the root to enter; NULL for all */

    bool cut_short; /* it stopped at WALK_MAX_ENTRIES files and folders */
    Error unlisted; /* about a folder or a file that had to be passed over, if any did */
    size_t entries;
} Walk;

/* `top` is the root's own listing. False when memory runs out, which `visit` also reports by returning false. */
bool walk_files(Walk *walk, const DiskListing *top);
