/* A place in a demo, as a player types it. */
#pragma once

#include <stdbool.h>

/* Takes "90", "1:30" or "25%", and with a sign, counts from `position`. */
bool demo_time_parse(const char *text, double position, double length, double *goal);
