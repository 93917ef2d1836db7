/* Writes a game that is being played as the blocks of a demo. */
#pragma once

#include "engine/client/game.h"

/* Zeroed, it is ready. Whoever writes many openings keeps one, so that play allocates nothing. */
typedef struct {
    Writer block, lines;
} DemoScratch;

void demo_scratch_free(DemoScratch *scratch);

/* A rebuilt signon and the game's present state, for a demo that begins after the server sent its own. */
void demo_blocks_write_opening(Writer *demo, Game *game, DemoScratch *scratch);
/* Call it after the packet has been applied to the game. */
void demo_blocks_write_packet(Writer *demo, const Game *game, Bytes packet);
void demo_blocks_write_ending(Writer *demo);
