#include "engine/entity_world/area.h"

#include "engine/base/sparse.h"

#include <stdlib.h>
#include <string.h>

enum { TREE_DEPTH = 4, RANK_NODE_SHIFT = 56, MAX_GRID_SIDE = 256 };

/* Nodes are numbered depth first, the upper side before the lower, which is the order of a search. */
static int lower_child(int node, int depth)
{
    return node + (1 << (TREE_DEPTH - depth));
}

static void split_tree(AreaIndex *area, int node, int depth, Box box)
{
    if (depth == TREE_DEPTH)
        return;
    const Vec3 size = vec3_sub(box.maxs, box.mins);
    const int axis = size.x > size.y ? 0 : 1;
    Box upper = box, lower = box;
    area->splits[node].axis = axis;
    area->splits[node].at = upper.mins.v[axis] = lower.maxs.v[axis] = box_centre(box).v[axis];
    split_tree(area, node + 1, depth + 1, upper);
    split_tree(area, lower_child(node, depth), depth + 1, lower);
}

static int tree_node_of(const AreaIndex *area, const Box *box)
{
    int node = 0;
    for (int depth = 0; depth < TREE_DEPTH; depth++) {
        const int axis = area->splits[node].axis;
        if (box->mins.v[axis] > area->splits[node].at)
            node++;
        else if (box->maxs.v[axis] < area->splits[node].at)
            node = lower_child(node, depth);
        else
            break;
    }
    return node;
}

static int cells_across(float length, float cell_size)
{
    return (int)float_clamp(length / cell_size + 1, 1, MAX_GRID_SIDE);
}

bool area_init(AreaIndex *area, Box bounds, size_t capacity)
{
    /* Pickups are triggers, and gibs are not solid. Both can lie in heaps, so their layers have fine grids too. */
    static const float reaches[AREA_LAYER_COUNT][AREA_GRIDS_PER_LAYER] = {
        [AREA_TRIGGERS] = {16, 64, 256, 512, 1024, 2048, 8192, INFINITY},
        [AREA_BRUSHES] = {512, 1024, 2048, 4096, 8192, 16384, 32768, INFINITY},
        [AREA_BODIES] = {40, 80, 160, 320, 640, 1280, 2560, INFINITY},
        [AREA_NOT_SOLID] = {64, 256, 512, 1024, 2048, 4096, 8192, INFINITY},
    };
    *area = (AreaIndex){.bounds = bounds};
    split_tree(area, 0, 0, bounds);

    const Vec3 size = vec3_sub(bounds.maxs, bounds.mins);
    int32_t cell_count = 0;
    for (int layer = 0; layer < AREA_LAYER_COUNT; layer++) {
        for (int level = 0; level < AREA_GRIDS_PER_LAYER; level++) {
            const float reach = reaches[layer][level];
            const float cell_size = float_max(float_max(size.x, size.y) / MAX_GRID_SIDE, reach);
            const AreaGrid grid = {reach, 1 / cell_size, cells_across(size.x, cell_size),
                                   cells_across(size.y, cell_size), cell_count};
            area->grids[layer * AREA_GRIDS_PER_LAYER + level] = grid;
            cell_count += grid.columns * grid.rows;
        }
    }
    area->capacity = capacity;
    area->cell_count = (size_t)cell_count;
    area->cells = calloc(area->cell_count, sizeof *area->cells);
    area->links = sparse_calloc(capacity, sizeof *area->links);
    return area->cells && area->links;
}

void area_free(AreaIndex *area)
{
    free(area->cells);
    free(area->links);
    *area = (AreaIndex){0};
}

static int column_of(const AreaIndex *area, const AreaGrid *grid, float x)
{
    return (int)float_clamp((x - area->bounds.mins.x) * grid->cells_per_unit, 0, (float)(grid->columns - 1));
}

static int row_of(const AreaIndex *area, const AreaGrid *grid, float y)
{
    return (int)float_clamp((y - area->bounds.mins.y) * grid->cells_per_unit, 0, (float)(grid->rows - 1));
}

void area_unlink(AreaIndex *area, int32_t entity)
{
    AreaLink *link = &area->links[entity];
    if (!link->grid)
        return;
    if (link->previous)
        area->links[link->previous].next = link->next;
    else
        area->cells[link->cell] = link->next;
    if (link->next)
        area->links[link->next].previous = link->previous;
    area->grids[link->grid - 1].population--;
    link->grid = 0;
}

void area_link(AreaIndex *area, int32_t entity, AreaLayer layer, Box box)
{
    /* The extra unit covers rounding in a query's low corner. */
    const float width = float_max(box.maxs.x - box.mins.x, box.maxs.y - box.mins.y) + 1;
    int index = (int)layer * AREA_GRIDS_PER_LAYER;
    while (width > area->grids[index].reach)
        index++;
    AreaGrid *grid = &area->grids[index];
    const int32_t cell =
        grid->first_cell + row_of(area, grid, box.mins.y) * grid->columns + column_of(area, grid, box.mins.x);

    AreaLink *link = &area->links[entity];
    if (!link->grid || link->cell != cell) {
        area_unlink(area, entity);
        *link = (AreaLink){.next = area->cells[cell], .cell = cell, .grid = (uint8_t)(index + 1)};
        if (link->next)
            area->links[link->next].previous = entity;
        area->cells[cell] = entity;
        grid->population++;
    }
    link->box = box;
    link->rank = (uint64_t)tree_node_of(area, &box) << RANK_NODE_SHIFT | area->link_count++;
}

/* With no branches: in a crowd, the answer is too close to random to predict. */
static inline bool overlaps(const Box *a, const Box *b)
{
    return (a->mins.x <= b->maxs.x) & (a->maxs.x >= b->mins.x) & (a->mins.y <= b->maxs.y) & (a->maxs.y >= b->mins.y) &
           (a->mins.z <= b->maxs.z) & (a->maxs.z >= b->mins.z);
}

/* `hits` has room for all in the grid. Returns the end of those found. */
static AreaHit *query_grid(const AreaIndex *area, const AreaGrid *grid, Box box, AreaHit *hits)
{
    const int left = column_of(area, grid, box.mins.x - grid->reach), right = column_of(area, grid, box.maxs.x);
    const int last_row = row_of(area, grid, box.maxs.y);
    const AreaLink *links = area->links;
    for (int row = row_of(area, grid, box.mins.y - grid->reach); row <= last_row; row++) {
        const int32_t *cells = area->cells + grid->first_cell + row * grid->columns;
        for (int column = left; column <= right; column++) {
            for (int32_t entity = cells[column]; entity; entity = links[entity].next) {
                *hits = (AreaHit){links[entity].rank, entity};
                hits += overlaps(&links[entity].box, &box);
            }
        }
    }
    return hits;
}

bool area_query(const AreaIndex *area, AreaLayer layer, Box box, AreaHits *hits)
{
    const AreaGrid *grids = &area->grids[layer * AREA_GRIDS_PER_LAYER];
    for (const AreaGrid *grid = grids; grid < grids + AREA_GRIDS_PER_LAYER; grid++) {
        if (!grid->population)
            continue;
        const size_t most = hits->count + grid->population;
        if (most > hits->capacity && !array_reserve(hits, most))
            return false;
        hits->count = (size_t)(query_grid(area, grid, box, hits->items + hits->count) - hits->items);
    }
    return true;
}

void area_write_snapshot(const AreaIndex *area, size_t count, Writer *out)
{
    writer_put(out, &area->link_count, sizeof area->link_count);
    writer_put(out, area->links, count * sizeof *area->links);
}

/* The cells and the grids' populations follow from the links. */
void area_read_snapshot(AreaIndex *area, size_t count, size_t former_count, Reader *in)
{
    for (size_t entity = 1; entity < former_count; entity++)
        if (area->links[entity].grid)
            area->cells[area->links[entity].cell] = 0;
    memset(area->links, 0, former_count * sizeof *area->links);
    for (size_t i = 0; i < COUNT_OF(area->grids); i++)
        area->grids[i].population = 0;
    reader_copy(in, &area->link_count, sizeof area->link_count);
    reader_copy(in, area->links, count * sizeof *area->links);
    for (size_t entity = 1; entity < count; entity++) {
        const AreaLink *link = &area->links[entity];
        if (!link->grid)
            continue;
        area->grids[link->grid - 1].population++;
        if (!link->previous)
            area->cells[link->cell] = (int32_t)entity;
    }
}

/* Shell's sort: an insertion sort for the usual few, and unlike qsort it never allocates. */
void area_sort(AreaHit *hits, size_t count)
{
    size_t gap = 1;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            const AreaHit hit = hits[i];
            size_t at = i;
            for (; at >= gap && hits[at - gap].rank > hit.rank; at -= gap)
                hits[at] = hits[at - gap];
            hits[at] = hit;
        }
    }
}
