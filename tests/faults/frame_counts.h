/* Counts what each whole frame of a game costs, from the demo's bytes or the server's tick to the GL calls. The draws
 * themselves are dropped, so thousands of frames take a moment. */
#pragma once

#include "tests/faults/device_fixture.h"

/* A level, and the most that any one of its frames may take. */
typedef struct {
    const char *command;
    int frames; /* the run is this long, unless a demo ends it */
    long draws, state_changes, bytes_uploaded;
    long first_allocations; /* in the whole first run, while arrays grow to the most that the level needs */
} FrameBudget;

/* In a game that has started, plays a demo twice, or a map for twice its frames. No frame may compile a shader once the
 * level has arrived, and in the second run none may allocate, unless it prints or is sent a console command.
 * The few frames that build a model's levels of detail may allocate and upload more. */
void frame_counts_check(DeviceFixture *fixture, const FrameBudget *budget);
