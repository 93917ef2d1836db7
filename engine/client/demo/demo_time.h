/* A place in a demo, as a player types it. */
#pragma once

#include "engine/client/state.h"

/* Takes "90", "1:30" or "25%", and with a sign, counts from the present position. */
bool demo_time_parse(const char *text, DemoProgress progress, double *goal);
