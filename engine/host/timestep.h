/* Turns real time into frames of any length, and those into the server's fixed ticks. */
#pragma once

#include "engine/base/common.h"

typedef struct Console Console;

/* Starts zeroed. */
typedef struct {
    float tick_rate, max_fps, idle_fps;
    float fixed_step, timescale;

    double frame_time; /* when this frame began */
    double due_time;   /* when the next may begin */
    double unspent;    /* game seconds that are too few for a tick */
} Stepper;

typedef enum {
    PACE_NORMAL,
    PACE_IDLE,     /* nobody is watching */
    PACE_UNLIMITED /* a benchmark */
} Pace;

typedef struct {
    double real_seconds;
    double game_seconds;
} FrameStep;

bool stepper_declare(Stepper *stepper, Console *console);

FrameStep stepper_begin_frame(Stepper *stepper, double now, Pace pace);
/* Leaves the time since the frame began, which a load took, out of the game. */
void stepper_skip_to(Stepper *stepper, double now);

/* How many ticks `game_seconds` more completes. */
int stepper_take_ticks(Stepper *stepper, double game_seconds);
double stepper_tick_seconds(const Stepper *stepper);
/* How far towards the next tick time has come, from 0 to 1. */
double stepper_tick_fraction(const Stepper *stepper);
