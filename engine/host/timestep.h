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
} Timestep;

typedef enum {
    PACE_NORMAL,
    PACE_IDLE,     /* nobody is watching */
    PACE_UNLIMITED /* a benchmark */
} Pace;

typedef struct {
    double real_seconds;
    double game_seconds;
} FrameStep;

bool timestep_declare(Timestep *timestep, Console *console);

FrameStep timestep_begin_frame(Timestep *timestep, double now, Pace pace);
/* Leaves the time since the frame began, which a load took, out of the game. */
void timestep_skip_to(Timestep *timestep, double now);

/* How many ticks `game_seconds` more completes. */
int timestep_take_ticks(Timestep *timestep, double game_seconds);
double timestep_tick_seconds(const Timestep *timestep);
/* How far towards the next tick time has come, from 0 to 1. */
double timestep_tick_fraction(const Timestep *timestep);
