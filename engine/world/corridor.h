/* A sweep as seen from above. A long one that runs aslant has a whole crowd within its bounds, and few of them near its
 * line: this sets the others aside for far less than a trace. */
#pragma once

#include "engine/world/hull.h"

typedef struct {
    Vec3 start;
    float across_x, across_y; /* at right angles to the way; their sizes add up to at most 1 */
    float half_width;
} Corridor;

/* For a move from `start` to `end` of anything that fits in `box`. */
static inline Corridor corridor_of(Vec3 start, Vec3 end, Box box)
{
    const Vec3 way = vec3_sub(end, start), reach = vec3_max(vec3_scale(box.mins, -1), box.maxs);
    const float length = float_max(fabsf(way.x) + fabsf(way.y), 1);
    /* Rounding grows with the way, and with its distance from the origin. */
    const float slack = 1 + 1e-5f * (length + fabsf(start.x) + fabsf(start.y));
    return (Corridor){start, -way.y / length, way.x / length, float_max(reach.x, reach.y) + slack};
}

/* If so, hull_trace_box would meet nothing. `obstacle` is given relative to `origin`. */
static inline bool corridor_misses(const Corridor *corridor, Box obstacle, Vec3 origin)
{
    const float x = origin.x - corridor->start.x, y = origin.y - corridor->start.y;
    const float reach =
        float_max(float_max(-obstacle.mins.x, obstacle.maxs.x), float_max(-obstacle.mins.y, obstacle.maxs.y));
    return fabsf(x * corridor->across_x + y * corridor->across_y) > corridor->half_width + 1.001f * reach;
}
