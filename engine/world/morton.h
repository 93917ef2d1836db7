/* A point's place on the Morton curve through a box. Points that are sorted by it lie near their neighbours. */
#pragma once

#include "engine/base/scalar.h"
#include "engine/base/vec.h"

enum { MORTON_AXIS_BITS = 10, MORTON_BITS = 3 * MORTON_AXIS_BITS };

static inline uint32_t morton_code(Vec3 point, Box space)
{
    const Vec3 size = vec3_sub(space.maxs, space.mins);
    const float scale = (1 << MORTON_AXIS_BITS) / float_max(float_max(size.x, size.y), float_max(size.z, 1));
    uint32_t place = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t bits =
            (uint32_t)float_clamp((point.v[axis] - space.mins.v[axis]) * scale, 0, (1 << MORTON_AXIS_BITS) - 1);
        bits = (bits | bits << 16) & 0x030000FF;
        bits = (bits | bits << 8) & 0x0300F00F;
        bits = (bits | bits << 4) & 0x030C30C3;
        bits = (bits | bits << 2) & 0x09249249;
        place |= bits << axis;
    }
    return place;
}
