#include "engine/world/point_cache.h"

#include "engine/world/hull.h"
#include "engine/world/visibility.h"

#include <string.h>

/* The point's slot, emptied if it held another. */
static CachedPoint *claim(CachedPoint *slots, Vec3 point)
{
    uint32_t bits[3];
    memcpy(bits, point.v, sizeof bits);
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = (hash + bits[axis]) * 0x9E3779B97F4A7C15U;
    CachedPoint *slot = &slots[hash >> (64 - POINT_CACHE_BITS)];
    if (!vec3_equal(slot->point, point))
        *slot = (CachedPoint){point, 0};
    return slot;
}

int point_cache_contents(PointCache *cache, const Bsp *bsp, Vec3 point)
{
    CachedPoint *slot = claim(cache->contents, point);
    if (!slot->answer)
        slot->answer = hull_point_contents(bsp, point);
    return slot->answer;
}

uint32_t point_cache_leaf(PointCache *cache, const Bsp *bsp, Vec3 point)
{
    CachedPoint *slot = claim(cache->leafs, point);
    if (!slot->answer)
        slot->answer = (int32_t)visibility_leaf_at(bsp, point);
    return (uint32_t)slot->answer;
}
