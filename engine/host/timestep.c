#include "engine/host/timestep.h"

#include "engine/console/cvar.h"

#include <math.h>

/* A longer frame slows the game down, or slow ticks would make ever longer frames. */
static const double LONGEST_FRAME_SECONDS = 0.1;
static const double LOWEST_FRAME_LIMIT = 10;
/* `host_framerate` is a float, so a step that is meant to be one tick may be a shade less. */
static const double TICK_SLACK = 1e-4;

static const CvarSpec cvars[] = {
    {"host_tickrate", "72", "Server ticks a second", CVAR_FIELD(Timestep, tick_rate), .min = 10, .max = 1000},
    {"host_maxfps", "250", "The most frames a second; 0 for no limit", CVAR_FIELD(Timestep, max_fps),
     .flags = CVAR_SAVED, .max = 10000},
    {"cl_maxidlefps", "30", "The most frames a second while another window has the keyboard; 0 for no limit",
     CVAR_FIELD(Timestep, idle_fps), .flags = CVAR_SAVED, .max = 10000},
    {"host_framerate", "0", "Game seconds that each frame takes, whatever the clock says; 0 follows the clock",
     CVAR_FIELD(Timestep, fixed_step), .max = 10},
    {"host_timescale", "0", "Speed of the game against the clock; 0 is the same as 1", CVAR_FIELD(Timestep, timescale),
     .max = 100},
};

bool timestep_declare(Timestep *timestep, Console *console)
{
    return cvar_declare(console, cvars, COUNT_OF(cvars), timestep);
}

static double frame_interval(const Timestep *timestep, Pace pace)
{
    double limit = timestep->max_fps;
    if (pace == PACE_IDLE && timestep->idle_fps > 0 && (limit == 0 || timestep->idle_fps < limit))
        limit = timestep->idle_fps;
    return pace == PACE_UNLIMITED || limit == 0 ? 0 : 1 / fmax(limit, LOWEST_FRAME_LIMIT);
}

FrameStep timestep_begin_frame(Timestep *timestep, double now, Pace pace)
{
    const double real_seconds = fmin(now - timestep->frame_time, LONGEST_FRAME_SECONDS);
    timestep->frame_time = now;

    /* Counting from when this frame was due, not from when it began, keeps the rate exact. A frame that is very
     * late starts the count again, so that the next ones do not rush to catch up. */
    const double interval = frame_interval(timestep, pace);
    const bool on_time = fabs(now - timestep->due_time) < interval / 2;
    timestep->due_time = (on_time ? timestep->due_time : now) + interval;

    if (timestep->timescale > 0)
        return (FrameStep){real_seconds, real_seconds * timestep->timescale};
    return (FrameStep){real_seconds, timestep->fixed_step > 0 ? timestep->fixed_step : real_seconds};
}

void timestep_skip_to(Timestep *timestep, double now)
{
    timestep->frame_time = now;
}

double timestep_tick_seconds(const Timestep *timestep)
{
    return 1.0 / timestep->tick_rate;
}

int timestep_take_ticks(Timestep *timestep, double game_seconds)
{
    timestep->unspent += game_seconds;
    const int ticks = (int)(timestep->unspent * timestep->tick_rate + TICK_SLACK);
    timestep->unspent = fmax(timestep->unspent - ticks * timestep_tick_seconds(timestep), 0);
    return ticks;
}

double timestep_tick_fraction(const Timestep *timestep)
{
    return fmin(timestep->unspent * timestep->tick_rate, 1);
}
