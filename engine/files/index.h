/* The table behind a Files: for each name, the file with the highest priority. Private to this folder. */
#pragma once

#include "engine/base/name_map.h"
#include "engine/files/disk.h"
#include "engine/files/pack.h"

#include <stdatomic.h>

typedef struct {
    Location location;
    int64_t modified;
    uint32_t game;
    uint32_t nanoseconds;
    uint32_t source; /* its priority: a place in `sources`, or any number past them */
    bool removed;
    bool covers;          /* another file of its name lies beneath it */
    atomic_bool is_known; /* its FileInfo has been given out, so a copy of the file may be in memory */
} IndexEntry;

/* A folder of loose files, as it was when it was last listed. */
typedef struct {
    const char *name; /* from its source; "" for the source itself */
    uint32_t source;
    DiskInfo info;
    uint64_t outline;   /* a hash of the names of its folders and packs */
    bool is_settled;    /* it was old enough then that any later change gives it another time */
    bool is_other_game; /* its files cover no others */
} IndexFolder;

/* A pack, or a game folder that does not exist. */
typedef struct {
    const char *path;
    DiskInfo info; /* zeroed if there was nothing */
} IndexLandmark;

typedef struct {
    Arena arena;
    SearchPath path;
    const char *write_folder; /* NULL if there is none */
    ARRAY(FileInfo) sources;  /* the winner last */
    ARRAY(IndexEntry) entries;
    ARRAY(NameMapEntry) sorted; /* names, and their places in `entries` */
    const char *odd_name;       /* a file that was skipped for its unsafe name, or NULL */
    NameMap places;

    /* For index_update. */
    ARRAY(IndexFolder) folders;
    ARRAY(IndexLandmark) landmarks;
    bool needs_build;
} Index;

/* Reads the disk into a zeroed index, which is to be freed even on failure. */
bool index_build(Index *index, const SearchPath *path, const Log *log, Error *error);
/* Lists again the folders whose time has changed, and looks again at the loose files that are known. False if that is
 * not enough, or memory runs out: the index is then still sound, and should be built anew. */
bool index_update(Index *index);
/* Fills in what `folder` says of the disk. Take `info` before `listing`. */
void index_describe_folder(IndexFolder *folder, const DiskInfo *info, const DiskListing *listing);
/* See files_add_game. */
bool index_add_game(Index *index, const char *game, const Location *files, size_t count);
void index_free(Index *index);

/* Adds an entry to a built index, or replaces the one of its name. It copies the name. False when memory runs out. */
bool index_insert(Index *index, IndexEntry entry);
void index_remove(Index *index, IndexEntry *entry);
/* NULL if there is no such file. Takes either kind of slash. */
IndexEntry *index_find(const Index *index, const char *name);
/* The first place in `sorted` whose name does not come before `name`. */
size_t index_lower_bound(const Index *index, const char *name);
