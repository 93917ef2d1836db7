/* Decides, frame by frame, whether occlusion culling is worth its CPU time. The picture is the same either way.
 *
 * Culling is used in a heavy view while it hides a fair share of it. But where a fast GPU waits for the CPU, it can
 * still slow a frame. So when it takes a large part of the frame, the governor now and then tries a few frames the
 * other way, and keeps the quicker. No GL. */
#pragma once

#include "engine/base/common.h"

/* What the last frame did. Times are in seconds, and are 0 if there is no clock. */
typedef struct {
    bool was_culled;
    size_t triangles, hidden; /* that were in the frustum, and of those */
    double seconds, culling_seconds;
} CullReport;

/* Zeroed, it is ready. */
typedef struct {
    int frames_to_skip; /* since little was hidden */
    double cost;        /* of culling, when it was last done */
    double recent[3];   /* frame times, the newest first */
    double before_trial;
    bool is_slower, is_in_trial; /* during a trial, the first is turned round */
    int frames, frames_between_trials;
} Governor;

bool governor_wants_culling(Governor *governor, CullReport last);
