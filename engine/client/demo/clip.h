/* Keeps the last seconds of play in memory, so that they can be saved as a demo afterwards. */
#pragma once

#include "engine/client/demo/demo_blocks.h"

enum { CLIP_PARTS = 11 };

/* A demo can begin at any part's opening, and go on through the packets of that part and the later ones. */
typedef struct {
    Writer blocks;
    size_t opening_size;
    double seconds;
} ClipPart;

/* Zeroed, it is empty. */
typedef struct {
    float seconds; /* cvar */
    ClipPart parts[CLIP_PARTS];
    size_t begun;      /* parts so far; the newest is the one before this, in the ring */
    double time;       /* the game's, as of the last packet */
    size_t last_block; /* where that packet starts in the newest part */
    char game[NAME_SIZE];
    DemoScratch scratch;
} Clip;

/* Call it after the packet has been applied to the game. */
void clip_add(Clip *clip, Game *game, Bytes packet);
/* Writes the demo `name`, and gives its length. */
bool clip_save(const Clip *clip, Files *files, const char *name, double *seconds, Error *error);
void clip_free(Clip *clip);
