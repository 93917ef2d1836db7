/* Remembers what a map holds at the points that were last asked about. Game code asks about the same ones many times a
 * second, since most of a level's monsters and items stand still. */
#pragma once

#include "engine/base/vec.h"

typedef struct Bsp Bsp;

enum { POINT_CACHE_BITS = 10 };

typedef struct {
    Vec3 point;
    int32_t answer; /* 0 in a slot that is empty */
} CachedPoint;

/* It starts zeroed, and serves one map. */
typedef struct {
    CachedPoint contents[1 << POINT_CACHE_BITS], leafs[1 << POINT_CACHE_BITS];
} PointCache;

/* What hull_point_contents and visibility_leaf_at give. */
int point_cache_contents(PointCache *cache, const Bsp *bsp, Vec3 point);
uint32_t point_cache_leaf(PointCache *cache, const Bsp *bsp, Vec3 point);
