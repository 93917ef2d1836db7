/* Convex polygons in space, as arrays of their corners. */
#pragma once

#include "engine/base/vec.h"

#include <stddef.h>

/* Writes the part where dot(point, normal) is at most `limit` to `to`, and returns its number of corners. That is at
 * most one more than `count`, and `room` should be two more. A faulty polygon that is not convex may lose corners. */
static inline size_t polygon_clip(const Vec3 *from, size_t count, Vec3 normal, float limit, Vec3 *to, size_t room)
{
    size_t kept = 0;
    for (size_t i = 0; i < count && kept + 2 <= room; i++) {
        const Vec3 a = from[i], b = from[i + 1 < count ? i + 1 : 0];
        const float height = vec3_dot(a, normal) - limit, next_height = vec3_dot(b, normal) - limit;
        if (height <= 0)
            to[kept++] = a;
        if ((height <= 0) != (next_height <= 0))
            to[kept++] = vec3_lerp(a, b, height / (height - next_height));
    }
    return kept;
}
