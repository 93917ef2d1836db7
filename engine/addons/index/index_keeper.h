/* Keeps the index of releases: reads it from the cache when it is first wanted, and fetches it again when asked. */
#pragma once

#include "engine/addons/index/index_cache.h"
#include "engine/addons/index/index_fetch.h"

/* Starts zeroed but for `setup`. */
typedef struct {
    const AddonsSetup *setup;
    ReleaseIndex index;
    ReleaseIndex retired; /* the one before, for a frame, since a menu's rows may point into it */
    ReleaseIndex held;    /* an earlier one, for as long as a release in it is being installed */
    bool has_held;
    int64_t fetched; /* seconds since 1970; 0 if it never was */
    Error problem;   /* with the last fetch or load */

    char loaded_for[2 * PATH_SIZE]; /* the user folder and the servers */
    bool is_stale;                  /* the cache has changed since the load began */
    IndexLoad load;
    Task loading;

    bool is_fetching, is_cancelled;
    size_t next_server;
    IndexFetch fetch;
} IndexKeeper;

/* Starts to read the cache, unless the index is already that of today's user folder and servers. Contacts nothing. */
void index_keeper_open(IndexKeeper *keeper);
void index_keeper_fetch(IndexKeeper *keeper);
/* The fetch ends in a later update, and the cache stays as it was. */
void index_keeper_cancel(IndexKeeper *keeper);
bool index_keeper_is_busy(const IndexKeeper *keeper);
/* Call it every frame. The index that is in use when `is_held` turns true stays valid until it is false again, even
 * once a new one has its place. True if the index or the state changed. */
bool index_keeper_update(IndexKeeper *keeper, bool is_held);
/* No task may be running. */
void index_keeper_free(IndexKeeper *keeper);
