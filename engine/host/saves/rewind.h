/* Rewinding as the player meets it: `+rewind`, `rewind`, and what the screen says of them. The server and each client
 * keep their own part of the history. */
#pragma once

#include "engine/host/saves/saves.h"

enum { REWIND_NOTICE_SIZE = 96 };

typedef struct {
    Session *session;
    Saves *saves;

    unsigned held;       /* a bit for each local player who holds the key */
    double jump_seconds; /* that have been asked for, and not yet taken */
    bool is_rewinding;
    uint32_t began_at;               /* the moment */
    unsigned loads;                  /* the session's count, to notice a new level */
    bool short_of_memory;            /* in this level */
    char notice[REWIND_NOTICE_SIZE]; /* a line for the screen, or "" */

    float seconds; /* cvar */
    int memory;    /* cvar */
} Rewind;

bool rewind_declare(Rewind *rewind);
/* Notes this frame in the history. Call it after the console's queue, and before the player's input turns the view. */
void rewind_note_frame(Rewind *rewind);
/* Runs the game backwards by `seconds`, if the player wants that. True if it did, and then no ticks are to be run. */
bool rewind_run(Rewind *rewind, double seconds);
