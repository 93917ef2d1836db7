/* All the releases that the catalogues list, ready to be searched. It is built on a worker thread, and then only read.
 */
#pragma once

#include "engine/addons/index/release.h"
#include "engine/addons/index/server.h"
#include "engine/base/array.h"
#include "engine/base/name_map.h"

enum { INDEX_MOST_RELEASES = 200000, INDEX_MOST_MIB = 256 };

typedef enum {
    ORDER_NEWEST,
    ORDER_OLDEST,
    ORDER_TITLE,
    ORDER_AUTHOR,
    ORDER_KIND,
    ORDER_THEME,
    ORDER_MAP_SIZE,
    ORDER_BYTES,
    ORDER_COUNT,
} ReleaseOrder;

typedef struct {
    const char *name;
    size_t count; /* of the releases that have it */
} FacetValue;

typedef ARRAY(const Release *) ReleaseList;

/* Starts zeroed. */
typedef struct {
    ARRAY(Release) releases;
    size_t skipped; /* records that named no file */
    NameMap by_name, by_package, by_game;
    ReleaseList orders[ORDER_COUNT];
    ARRAY(FacetValue) facets[FACET_COUNT];
    Arena arena;
} ReleaseIndex;

/* A zeroed one finds all, the newest first. */
typedef struct {
    ReleaseOrder order;
    char facets[FACET_COUNT][NAME_SIZE]; /* "" for any */
} ReleaseQuery;

/* Adds the records in one or more of a server's replies, but for those that it has. `*records` counts them all. */
bool release_index_add(ReleaseIndex *index, const AddonServer *server, Bytes replies, size_t *records, Error *error);
/* Call it once, after the last of those. False when memory runs out. */
bool release_index_finish(ReleaseIndex *index);
void release_index_free(ReleaseIndex *index);

/* By id, or by the file's name, with or without its extension. These return NULL if there is none. */
const Release *release_index_find(const ReleaseIndex *index, const char *name);
/* The first of those that provide a package. `next_version` leads to the rest. */
const Release *release_index_versions(const ReleaseIndex *index, const char *package);
/* A version of the package that the archive keeps in the folder `game`. */
const Release *release_index_owner(const ReleaseIndex *index, const char *game);
/* The newest whole version of the same package, if that is newer. */
const Release *release_index_newer(const ReleaseIndex *index, const Release *release);

/* Replaces `found` with the releases that fit the query and have all the words, first those that have them in their
 * title. False when memory runs out. */
bool release_index_search(const ReleaseIndex *index, const ReleaseQuery *query, const char *words, ReleaseList *found);
