/* Help for a player who aims with a stick: near a monster the view turns more slowly, and leans towards it. */
#pragma once

#include "engine/client/game.h"

/* Changes the input's look. `strength` is from 0 to 1. The view never moves while the stick is at rest. */
void aim_assist_apply(const Game *game, float strength, ClientInput *input);
