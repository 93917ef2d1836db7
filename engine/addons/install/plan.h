/* Works out what a release needs: other releases, in versions that suit it, and games that only the player can supply.
 */
#pragma once

#include "engine/addons/index/release_index.h"
#include "engine/addons/install/installed.h"

enum { PLAN_MOST_STEPS = 16 };

typedef struct {
    const Release *release;
    char bases[NAME_SIZE]; /* as a manifest has them; complete once the steps before it are installed */
    bool borrows_game;     /* the archive puts it in another release's or a mission pack's folder */
} PlanStep;

/* Each step follows those that it needs, and the release itself is the last. Some may be installed already. */
typedef struct {
    PlanStep steps[PLAN_MOST_STEPS];
    size_t count;
} Plan;

/* Of the versions that suit, it takes one that is installed, or else the newest. The error says what is missing. */
bool plan_make(const ReleaseIndex *index, const Installed *installed, const SearchPath *search, const Release *release,
               Plan *plan, Error *error);
