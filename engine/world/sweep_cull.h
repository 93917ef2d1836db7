/* A sweep as seen from above. A long one that runs aslant has a whole crowd within its bounds, and few of them near its
 * line: this sets the others aside for far less than a trace. */
#pragma once

#include "engine/world/hull.h"

typedef struct {
    Vec3 start;
    float across_x, across_y; /* at right angles to the way; their sizes add up to at most 1 */
    float half_width;
} SweepCull;

/* The most that a box reaches from its origin across the way, and a little more. It is NaN if a side is. */
static inline float sweep_cull_reach(const SweepCull *cull, Box box)
{
    const float x = fabsf(box.maxs.x + box.mins.x) + fabsf(box.maxs.x - box.mins.x);
    const float y = fabsf(box.maxs.y + box.mins.y) + fabsf(box.maxs.y - box.mins.y);
    return 0.501f * (x * fabsf(cull->across_x) + y * fabsf(cull->across_y));
}

static inline SweepCull sweep_cull_for(const Sweep *sweep)
{
    const Vec3 start = sweep->start, way = vec3_sub(sweep->end, start);
    const float length = float_max(fabsf(way.x) + fabsf(way.y), 1);
    SweepCull cull = {start, -way.y / length, way.x / length};
    /* Rounding grows with the way, and with its distance from the origin. */
    const float slack = 1 + 1e-5f * (length + fabsf(start.x) + fabsf(start.y));
    cull.half_width = sweep_cull_reach(&cull, sweep->box) + slack;
    return cull;
}

/* If so, hull_trace_box would meet nothing. `obstacle` is given relative to `origin`. */
static inline bool sweep_cull_misses(const SweepCull *cull, Box obstacle, Vec3 origin)
{
    const float x = origin.x - cull->start.x, y = origin.y - cull->start.y;
    return fabsf(x * cull->across_x + y * cull->across_y) > cull->half_width + sweep_cull_reach(cull, obstacle);
}
