/* What disk.c needs of each operating system, besides the parts of disk.h that are written for each. */
#pragma once

#include "engine/base/array.h"
#include "engine/files/disk.h"

typedef ARRAY(DiskEntry) DiskEntries;

/* Appends a folder's entries, in any order, without "." and "..". */
bool disk_system_list(const char *folder, Arena *arena, DiskEntries *entries, Error *error);
bool disk_system_make_folder(const char *path, Error *error);
/* Makes a rename in the folder survive a power cut, where that takes a call. */
void disk_system_sync_folder(const char *folder);
unsigned long disk_system_process_id(void);
/* Creates a file to write, with the permissions of the file `like` if there is one. NULL leaves the cause in errno. */
FILE *disk_system_create(const char *path, const char *like, bool is_private);
/* The lock goes when the file is closed. */
bool disk_system_lock(FILE *file, bool wait);

/* Reports errno. Yields false. */
bool disk_system_failure(const char *path, const char *action, Error *error);
