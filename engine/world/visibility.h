/* Where things are in a map's tree, and which leafs can see which (the PVS).
 * A row has one bit for each leaf, and bit 0 is leaf 1: leaf 0, the solid one, has none. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/vec.h"

typedef struct Bsp Bsp;

/* An index into the BSP's leafs. */
uint32_t visibility_leaf_at(const Bsp *bsp, Vec3 point);
/* Lists the leafs that the box touches, but for solid ones, and returns how many. When there are more than
 * `capacity`, it stops and returns capacity + 1. */
size_t visibility_box_leafs(const Bsp *bsp, Box box, uint32_t *leafs, size_t capacity);

/* Bytes in a row: never 0, a multiple of 8, and enough for every leaf of the BSP. */
size_t visibility_row_size(const Bsp *bsp);
/* What `leaf` can see: everything, for leaf 0 or where the map has no vis data. */
void visibility_row(const Bsp *bsp, uint32_t leaf, uint8_t *row);
/* All that can be seen from within 8 units of `point`, so that an eye at a water surface sees both sides.
 * From deep in a wall, that is everything. */
void visibility_fat_row(const Bsp *bsp, Vec3 point, uint8_t *row);

/* Adds that to what `row` has already. */
void visibility_add_fat_row(const Bsp *bsp, Vec3 point, uint8_t *row);

/* The row that was last asked for. Set `row.count` to 0 for a new map. */
typedef struct {
    ARRAY(uint8_t) row;
    uint32_t leaf;
} VisibilityCache;

/* What the leaf at `point` can see. NULL when memory runs out. */
const uint8_t *visibility_cached_row(VisibilityCache *cache, const Bsp *bsp, Vec3 point);

static inline bool visibility_row_has(const uint8_t *row, uint32_t leaf)
{
    return leaf > 0 && (row[(leaf - 1) >> 3] >> ((leaf - 1) & 7) & 1);
}

/* Whether the box touches any leaf of the row. */
bool visibility_row_has_box(const Bsp *bsp, const uint8_t *row, Box box);
