#include "engine/host/timestep.h"

#include "engine/console/cvar.h"

#include <math.h>

/* A longer frame slows the game down, or slow ticks would make ever longer frames. */
static const double LONGEST_FRAME_SECONDS = 0.1;
static const double LOWEST_FRAME_LIMIT = 10;
/* `host_framerate` is a float, so a step that is meant to be one tick may be a shade less. */
static const double TICK_SLACK = 1e-4;

static const CvarSpec cvars[] = {
    {"host_tickrate", "72", "Server ticks a second", CVAR_FIELD(Stepper, tick_rate), .min = 10, .max = 1000},
    {"host_maxfps", "250", "The most frames a second; 0 for no limit", CVAR_FIELD(Stepper, max_fps),
     .flags = CVAR_SAVED, .max = 10000},
    {"cl_maxidlefps", "30", "The most frames a second while another window has the keyboard; 0 for no limit",
     CVAR_FIELD(Stepper, idle_fps), .flags = CVAR_SAVED, .max = 10000},
    {"host_framerate", "0", "Game seconds that each frame takes, whatever the clock says; 0 follows the clock",
     CVAR_FIELD(Stepper, fixed_step), .max = 10},
    {"host_timescale", "0", "Speed of the game against the clock; 0 is the same as 1", CVAR_FIELD(Stepper, timescale),
     .max = 100},
};

bool stepper_declare(Stepper *stepper, Console *console)
{
    return cvar_declare(console, cvars, COUNT_OF(cvars), stepper);
}

static double frame_interval(const Stepper *stepper, Pace pace)
{
    double limit = stepper->max_fps;
    if (pace == PACE_IDLE && stepper->idle_fps > 0 && (limit == 0 || stepper->idle_fps < limit))
        limit = stepper->idle_fps;
    return pace == PACE_UNLIMITED || limit == 0 ? 0 : 1 / fmax(limit, LOWEST_FRAME_LIMIT);
}

FrameStep stepper_begin_frame(Stepper *stepper, double now, Pace pace)
{
    const double real_seconds = fmin(now - stepper->frame_time, LONGEST_FRAME_SECONDS);
    stepper->frame_time = now;

    /* Counting from when this frame was due, not from when it began, keeps the rate exact. A frame that is very
     * late starts the count again, so that the next ones do not rush to catch up. */
    const double interval = frame_interval(stepper, pace);
    const bool on_time = fabs(now - stepper->due_time) < interval / 2;
    stepper->due_time = (on_time ? stepper->due_time : now) + interval;

    if (stepper->timescale > 0)
        return (FrameStep){real_seconds, real_seconds * stepper->timescale};
    return (FrameStep){real_seconds, stepper->fixed_step > 0 ? stepper->fixed_step : real_seconds};
}

void stepper_skip_to(Stepper *stepper, double now)
{
    stepper->frame_time = now;
}

double stepper_tick_seconds(const Stepper *stepper)
{
    return 1.0 / stepper->tick_rate;
}

int stepper_take_ticks(Stepper *stepper, double game_seconds)
{
    stepper->unspent += game_seconds;
    const int ticks = (int)(stepper->unspent * stepper->tick_rate + TICK_SLACK);
    stepper->unspent = fmax(stepper->unspent - ticks * stepper_tick_seconds(stepper), 0);
    return ticks;
}

double stepper_tick_fraction(const Stepper *stepper)
{
    return fmin(stepper->unspent * stepper->tick_rate, 1);
}
