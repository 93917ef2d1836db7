/* An in-memory cache of game files, for live reload. A Files that uses one caches each file that it reads whole, and
 * serves later reads from the cache. So the game never sees a file that an editor has only half written. */
#pragma once

#include "engine/files/files.h"

#include <stdatomic.h>

enum { FILE_CACHE_BUCKETS = 1024 };

typedef struct CachedFile {
    struct CachedFile *next;
    const char *name;
    FileInfo info;
    Bytes bytes; /* with no data, the file counts as absent */
    Arena arena;
} CachedFile;

/* Set `wants`, which chooses the files to cache, and zero the rest. */
typedef struct {
    bool (*wants)(const char *name);
    _Atomic(CachedFile *) buckets[FILE_CACHE_BUCKETS];
    uint32_t clearings; /* how often it has been cleared, as each mount does */
} FileCache;

/* `cache` must outlive `files`, or be replaced with NULL first. */
void files_use_cache(Files *files, FileCache *cache);

/* Any thread may call these three. When memory runs out, the file is not cached. */

/* NULL if there is none. */
const CachedFile *file_cache_find(FileCache *cache, const char *name);
void file_cache_add(FileCache *cache, const char *name, FileInfo info, Bytes bytes);
/* Puts back what file_cache_take gave. */
void file_cache_put(FileCache *cache, CachedFile *copy);

/* These are for when no other thread is reading files. */

/* Removes the entry, which the caller then owns. NULL if there is none. */
CachedFile *file_cache_take(FileCache *cache, const char *name);
void file_cache_clear(FileCache *cache);

/* Takes NULL. */
void cached_file_destroy(CachedFile *copy);
