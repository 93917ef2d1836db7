#include "engine/world/visibility.h"

#include "engine/world/plane.h"

#include <string.h>

enum { FAT_RADIUS = 8 };

/* Yields, front to back, the leafs that a box touches. */
typedef struct {
    const Bsp *bsp;
    Box box;
    int32_t pending[BSP_MAX_DEPTH + 1];
    size_t depth;
} BoxWalk;

static void walk_begin(BoxWalk *walk, const Bsp *bsp, Box box)
{
    walk->bsp = bsp;
    walk->box = box;
    walk->pending[0] = bsp->models[0].roots[0];
    walk->depth = 1;
}

/* The lowest and highest that the box's corners reach along the plane's normal. */
static void box_span(const Box *box, const BspPlane *plane, float *low, float *high)
{
    if (plane->axis < BSP_SLOPED) {
        *low = box->mins.v[plane->axis];
        *high = box->maxs.v[plane->axis];
        return;
    }
    *low = *high = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float a = plane->normal.v[axis] * box->mins.v[axis], b = plane->normal.v[axis] * box->maxs.v[axis];
        *low += float_min(a, b);
        *high += float_max(a, b);
    }
}

static bool walk_next(BoxWalk *walk, uint32_t *leaf)
{
    while (walk->depth > 0) {
        int32_t at = walk->pending[--walk->depth];
        while (at >= 0) {
            const BspNode *node = &walk->bsp->hulls[0].nodes[at];
            float low, high;
            box_span(&walk->box, &node->plane, &low, &high);
            const bool behind = low < node->plane.distance, in_front = !behind || high > node->plane.distance;
            if (behind && in_front)
                walk->pending[walk->depth++] = node->children[1];
            at = node->children[!in_front];
        }
        *leaf = (uint32_t)~at;
        if (walk->bsp->leafs[*leaf].contents != CONTENTS_SOLID)
            return true;
    }
    return false;
}

uint32_t visibility_leaf_at(const Bsp *bsp, Vec3 point)
{
    /* Unlike a trace, a point on a plane counts as behind it. */
    int32_t at = bsp->models[0].roots[0];
    while (at >= 0) {
        const BspNode *node = &bsp->hulls[0].nodes[at];
        at = node->children[!(plane_height(&node->plane, &point) > 0)];
    }
    return (uint32_t)~at;
}

size_t visibility_box_leafs(const Bsp *bsp, Box box, uint32_t *leafs, size_t capacity)
{
    BoxWalk walk;
    walk_begin(&walk, bsp, box);
    size_t count = 0;
    for (uint32_t leaf; walk_next(&walk, &leaf); count++) {
        if (count == capacity)
            return capacity + 1;
        leafs[count] = leaf;
    }
    return count;
}

bool visibility_row_has_box(const Bsp *bsp, const uint8_t *row, Box box)
{
    BoxWalk walk;
    walk_begin(&walk, bsp, box);
    for (uint32_t leaf; walk_next(&walk, &leaf);)
        if (visibility_row_has(row, leaf))
            return true;
    return false;
}

size_t visibility_row_size(const Bsp *bsp)
{
    return ((size_t)bsp->leaf_count / 64 + 1) * 8;
}

void visibility_row(const Bsp *bsp, uint32_t leaf, uint8_t *row)
{
    const size_t used = bsp_vis_row_size(bsp);
    bsp_unpack_vis(bsp, leaf, row);
    memset(row + used, 0, visibility_row_size(bsp) - used);
}

/* Adds what `leaf` sees straight from its packed row, in which a zero is followed by the length of a run of them. */
static void merge_row(const Bsp *bsp, uint32_t leaf, uint8_t *row)
{
    const size_t size = bsp_vis_row_size(bsp);
    size_t in = bsp->leafs[leaf].vis_offset;
    if (leaf == 0 || in == BSP_NO_VIS) {
        memset(row, 0xFF, size);
        return;
    }
    for (size_t out = 0; out < size && in < bsp->vis.size; in++) {
        if (bsp->vis.data[in])
            row[out++] |= bsp->vis.data[in];
        else if (++in < bsp->vis.size)
            out += bsp->vis.data[in];
    }
}

void visibility_fat_row(const Bsp *bsp, Vec3 point, uint8_t *row)
{
    BoxWalk walk;
    walk_begin(&walk, bsp, box_grow((Box){point, point}, FAT_RADIUS));
    uint32_t leaf;
    visibility_row(bsp, walk_next(&walk, &leaf) ? leaf : 0, row);
    while (walk_next(&walk, &leaf))
        merge_row(bsp, leaf, row);
}

void visibility_add_fat_row(const Bsp *bsp, Vec3 point, uint8_t *row)
{
    BoxWalk walk;
    walk_begin(&walk, bsp, box_grow((Box){point, point}, FAT_RADIUS));
    for (uint32_t leaf; walk_next(&walk, &leaf);)
        merge_row(bsp, leaf, row);
}

const uint8_t *visibility_cached_row(VisibilityCache *cache, const Bsp *bsp, Vec3 point)
{
    const uint32_t leaf = visibility_leaf_at(bsp, point);
    if (cache->row.count == 0 || leaf != cache->leaf) {
        if (!array_extend(&cache->row, visibility_row_size(bsp)))
            return NULL;
        visibility_row(bsp, leaf, cache->row.items);
        cache->leaf = leaf;
    }
    return cache->row.items;
}
