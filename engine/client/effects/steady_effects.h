/* Scripted effects that go on for as long as their source is there: those of textures, static entities and beams. */
#pragma once

#include "engine/client/game.h"

/* Call it once the view has been placed. */
void steady_effects_update(Game *game);
