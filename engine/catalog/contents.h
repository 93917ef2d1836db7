/* What the game would find in a mod's folder, loose or in its packs. Private to this folder. */
#pragma once

#include "engine/base/name_map.h"
#include "engine/files/bundle.h"

/* Starts zeroed. */
typedef struct {
    Bundle loose;
    ARRAY(const char *) names; /* game code, demos, and what lies in the game's own folders */
    NameMap index;
    bool has_code, has_packs;
} Contents;

/* A folder that is not there has none, and a broken pack adds none. */
bool contents_list(Contents *contents, const char *folder, Error *error);
/* Whether `newer` has at least half of what `older` has. */
bool contents_cover(const Contents *newer, const Contents *older);
void contents_free(Contents *contents);
