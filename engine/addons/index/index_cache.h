/* Each server's catalogue as it last came, kept in the user folder. Any thread may call these. */
#pragma once

#include "engine/addons/index/release_index.h"

void index_cache_path(const char *user_root, const AddonServer *server, char path[PATH_SIZE]);

typedef struct {
    char user_root[PATH_SIZE];
    AddonServer servers[MOST_SERVERS];
    size_t server_count;

    ReleaseIndex index;
    int64_t fetched; /* when the oldest catalogue came, in seconds since 1970; 0 if none has */
    Error error;     /* of the last catalogue that could not be read; the others are in the index */
} IndexLoad;

/* Fills in the last three fields of the IndexLoad in `context`. */
void index_cache_load(void *context);
