/* The table behind a Files: for each name, the file with the highest priority. Private to this folder. */
#pragma once

#include "engine/base/name_map.h"
#include "engine/files/pack.h"

typedef struct {
    Location location;
    int64_t modified;
    uint32_t game;
    uint32_t nanoseconds;
    bool removed;
} IndexEntry;

typedef struct {
    Arena arena;
    SearchPath path;
    const char *write_folder; /* NULL if there is none */
    ARRAY(FileInfo) sources;  /* the winner last */
    ARRAY(IndexEntry) entries;
    ARRAY(NameMapEntry) sorted; /* names, and their places in `entries` */
    const char *odd_name;       /* a file that was skipped for its unsafe name, or NULL */
    NameMap places;
} Index;

/* Reads the disk into a zeroed index, which is to be freed even on failure. */
bool index_build(Index *index, const SearchPath *path, const Log *log, Error *error);
/* See files_add_game. */
bool index_add_game(Index *index, const char *game, const Location *files, size_t count);
void index_free(Index *index);

/* Adds an entry to a built index, or replaces the one of its name. False when memory runs out. */
bool index_insert(Index *index, IndexEntry entry);
/* NULL if there is no such file. Takes either kind of slash. */
IndexEntry *index_find(const Index *index, const char *name);
/* The first place in `sorted` whose name does not come before `name`. */
size_t index_lower_bound(const Index *index, const char *name);
