/* A mod may count its players in a `nosave` global, since other engines load only games for one. In co-op the players
 * come back without ClientConnect, so saves keep those counts. They keep no other such global, since a mod may rely on
 * losing one to notice a load.
 *
 * A count is a float that ClientConnect or PutClientInServer adds to, itself or through what it calls. */
#pragma once

#include "engine/server/save/save_read.h"

void player_counts_write(const Level *level, Writer *out);
/* A game for one goes on without them, as in other engines, and has them back if it becomes co-op. */
void player_counts_restore(const Save *save, Level *level);
