/* The client's clock, which runs between the times of the server's last two updates. */
#pragma once

#include "engine/base/scalar.h"

typedef struct {
    double previous, latest; /* the updates' times */
    uint32_t sequence;       /* counts the updates, from 1 */
    bool exact;              /* draw the latest update without interpolation */

    double time;          /* of the frame being drawn */
    double previous_time; /* of the last frame */
    float blend;          /* from 0 at the previous update to 1 at the latest */
} Timeline;

/* Updates further apart than this are a stall, not a slow movement. */
#define TIMELINE_LONGEST_GAP 0.1

void timeline_add_update(Timeline *timeline, double time);
/* The time at which the latest update's events start to show. It is never later than the next frame. */
double timeline_event_time(const Timeline *timeline);

/* After a frame's messages, one of these two sets the picture's time. */

/* For a demo or a distant server: `time` has run on by itself, and is held between the updates. */
void timeline_follow(Timeline *timeline);
/* For a local server. */
void timeline_place(Timeline *timeline, double tick_fraction);
