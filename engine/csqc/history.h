/* A program's recent past, for rewinding: a snapshot now and then, and what it has been told since. It is told that
 * again in silence, as when a demo seeks. Its frames are not run again, so what it works out only while it draws is as
 * the snapshot has it. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/writer.h"
#include "engine/csqc/names.h"

typedef struct Csqc Csqc;
typedef struct CsqcProgram CsqcProgram;

typedef struct {
    uint32_t moment;
    double time;        /* the level's own */
    size_t start, size; /* in CsqcHistory.bytes, where the messages that followed come next */
} CsqcKeyframe;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(CsqcKeyframe) keyframes; /* oldest first */
    Writer bytes;
    uint32_t moment;   /* the last that was noted */
    uint32_t earliest; /* that can be reached; 0 while nothing has been forgotten */
    bool is_repeating;
    float latest_seen; /* the latest `time` that the program may have stored */
} CsqcHistory;

void csqc_history_free(CsqcHistory *history);
/* Notes a call that the program gets, for csqc_repeat_message. */
void csqc_history_add(CsqcProgram *program, CsqcEntry entry, uint32_t number, Bytes message);
/* The `time` to give the program, which stands still where the clock slips back a little and the program is not taken
 * back with it. That happens between ticks in a rewind, and status bars fail on a negative age. */
float csqc_history_steady_time(CsqcHistory *history, float time);
/* Hooks of the client's, whose user is the Csqc. */
uint32_t csqc_history_note_moment(void *user, uint32_t oldest, uint32_t present);
void csqc_history_go_back(void *user, uint32_t moment, double time, bool goes_on);
/* In a demo the level's time does the work of those two. It goes back in a seek, and where the player rewound. Call
 * this before the program is told anything, and in each frame. */
void csqc_history_follow_demo(Csqc *csqc);
