/* Checks that rewinding a running game gives back the very worlds that it went through. Any failure fails the test. */
#pragma once

#include "tests/host/headless.h"

/* Of the entities, the globals, the random state, the light styles and the links with their order. */
uint64_t rewind_check_hash(const Headless *game);
/* Plays ten seconds, jumps back, and plays them again with the same input. Then holds the key through them. The hash
 * must be that of the first pass at every tick. */
void rewind_check_replay(Headless *game);
