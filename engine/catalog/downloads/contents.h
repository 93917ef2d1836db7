/* What the game would find in a mod's folder, loose or in its packs. Private to this folder. */
#pragma once

#include "engine/base/name_map.h"
#include "engine/catalog/downloads/manifest.h"
#include "engine/files/bundle.h"

/* Starts zeroed. */
typedef struct {
    Bundle loose;
    ARRAY(const char *) names; /* game code, demos, and what lies in the game's own folders */
    NameMap index;             /* 1 for a name that is in a pack */
    size_t level_count;        /* but for start maps */
    bool has_code, has_packs;
} Contents;

/* With a record that names a download, only its files count. A folder that is not there has none. */
bool contents_list(Contents *contents, const char *folder, const Manifest *manifest, Error *error);
size_t contents_shared_levels(const Contents *a, const Contents *b);
/* Whether a pack of `older` would win over a loose file of `newer` in one folder. */
bool contents_would_hide(const Contents *older, const Contents *newer);
/* Whether `newer` has at least half of what `older` has. */
bool contents_cover(const Contents *newer, const Contents *older);
void contents_free(Contents *contents);
