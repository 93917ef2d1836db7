/* A cheap test that rejects boxes which a sweep cannot hit. The bounding box of a long diagonal sweep holds many
 * entities that are nowhere near its path. Seen from above, the sweep covers a narrow strip, and any box outside that
 * strip can be skipped without a trace. */
#pragma once

#include "engine/world/hull.h"

typedef struct {
    Vec3 start;
    float across_x, across_y; /* horizontal, and perpendicular to the sweep; abs(x) + abs(y) is at most 1 */
    float half_width;
} SweepCull;

/* A slight overestimate of how far a box extends from its origin across the strip. NaN if the box has a NaN. */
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
    /* The rounding error grows with the sweep's length, and with its distance from the map's origin. */
    const float slack = 1 + 1e-5f * (length + fabsf(start.x) + fabsf(start.y));
    cull.half_width = sweep_cull_reach(&cull, sweep->box) + slack;
    return cull;
}

/* True only if hull_trace_box would hit nothing. `obstacle` is relative to `origin`. */
static inline bool sweep_cull_misses(const SweepCull *cull, Box obstacle, Vec3 origin)
{
    const float x = origin.x - cull->start.x, y = origin.y - cull->start.y;
    return fabsf(x * cull->across_x + y * cull->across_y) > cull->half_width + sweep_cull_reach(cull, obstacle);
}
