/* Files by their paths on disk, which are UTF-8 on every system. Any thread may call these. Errors name the path. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"
#include "engine/base/path.h"

#include <stdio.h>

typedef struct {
    bool is_folder;
    uint64_t size;
    int64_t modified;     /* seconds since 1970 */
    uint32_t nanoseconds; /* past those */
} DiskInfo;

static inline bool disk_is_older(DiskInfo a, DiskInfo b)
{
    return a.modified != b.modified ? a.modified < b.modified : a.nanoseconds < b.nanoseconds;
}

typedef struct {
    const char *name;
    DiskInfo info;
} DiskEntry;

typedef struct {
    DiskEntry *entries;
    size_t count;
} DiskListing;

/* The largest file that is read into memory whole. */
enum { DISK_READ_LIMIT = 1 << 30 };

/* False if there is no plain file or folder there. `info` may be NULL. */
bool disk_stat(const char *path, DiskInfo *info);
bool disk_is_folder(const char *path);
/* A folder's plain files and folders, in order of name, whatever the letter case. */
bool disk_list(const char *folder, Arena *arena, DiskListing *listing, Error *error);
/* Joins `folder` and `name`, spelling each part of `name` as the disk does if it is there in any letter case.
 * Returns whether the whole path exists. `path` is filled either way, with "" if it is too long. */
bool disk_resolve(char path[PATH_SIZE], const char *folder, const char *name);
/* The absolute path of something that exists, with links followed and forward slashes. */
bool disk_absolute(char absolute[PATH_SIZE], const char *path);
/* The same, but without resolving symbolic links, so that the user recognises the path. */
bool disk_absolute_as_given(char absolute[PATH_SIZE], const char *path);
/* Whether both exist, and are the same file or folder. */
bool disk_same(const char *a, const char *b);

/* The whole file, in `arena`, with a NUL after its last byte. */
bool disk_read(const char *path, Arena *arena, Bytes *bytes, Error *error);
/* How the name of disk_write's temporary file ends. */
#define DISK_UNFINISHED ".sconce-part"
/* Writes a temporary file, flushes it to the device and renames it, so `path` is always whole, old or new.
 * Makes folders as needed. A file that is replaced keeps its permissions. */
bool disk_write(const char *path, Bytes bytes, Error *error);
/* The same for a file that only its owner may read. */
bool disk_write_private(const char *path, Bytes bytes, Error *error);
/* The same as disk_write for a copy whose original stays. It does not wait for the device, so many are quick. */
bool disk_write_copy(const char *path, Bytes bytes, Error *error);
void disk_make_private(const char *path);
/* Gives a copy the date of its original, where the system allows that. */
void disk_set_modified(const char *path, DiskInfo original);

/* Waits until no other copy of the program holds the folder's lock, and takes it, so that reading a file and writing
 * it back are one step. It ends with the program, however that ends. NULL where there can be no lock. */
FILE *disk_lock(const char *folder);
/* The same, but it returns NULL instead of waiting. */
FILE *disk_try_lock(const char *folder);
/* Takes NULL. */
void disk_unlock(FILE *lock);
#define DISK_LOCK_FILE ".lock"

/* Makes the folder and those above it, where they are missing. */
bool disk_make_folders(const char *path, Error *error);
/* Removes a file or an empty folder. */
bool disk_remove(const char *path, Error *error);
/* Replaces a file at `to` in one step. */
bool disk_rename(const char *from, const char *to, Error *error);

/* As fopen, for what is read or written over time. */
FILE *disk_open(const char *path, const char *mode, Error *error);
bool disk_seek(FILE *file, uint64_t offset);
/* Returns once all that was written to `file` is on the device. */
bool disk_sync(FILE *file);
