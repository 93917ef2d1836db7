/* The weapon wheel. Each weapon has a fixed position, owned or not, so that players can learn it. */
#pragma once

#include "engine/hud/state.h"

/* Reads the game's wwheel.txt, and warns if it cannot be used. */
void wheel_read_file(Hud *hud, const Files *files);
/* Also notes in `wheel` which weapon is pointed at. */
void wheel_draw(const Painter *painter, Wheel *wheel);
