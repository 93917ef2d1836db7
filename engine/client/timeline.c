#include "engine/client/timeline.h"

#include <math.h>

void timeline_add_update(Timeline *timeline, double time)
{
    timeline->previous = fmin(fmax(timeline->latest, time - TIMELINE_LONGEST_GAP), time);
    timeline->latest = time;
    timeline->sequence++;
    timeline->blend = 0;
}

double timeline_event_time(const Timeline *timeline)
{
    return timeline->exact ? timeline->latest : timeline->previous;
}

static void settle(Timeline *timeline, double blend)
{
    const double gap = timeline->latest - timeline->previous;
    timeline->blend = timeline->exact || gap <= 0 ? 1 : float_clamp((float)blend, 0, 1);
    timeline->time = timeline->previous + gap * timeline->blend;
}

void timeline_follow(Timeline *timeline)
{
    const double gap = timeline->latest - timeline->previous;
    settle(timeline, gap > 0 ? (timeline->time - timeline->previous) / gap : 1);
}

void timeline_place(Timeline *timeline, double tick_fraction)
{
    /* A paused server sends nothing, and the client's time must not swing back and forth meanwhile. */
    settle(timeline, fmax(tick_fraction, timeline->blend));
}
