#include "renderer_gl/occlusion/occluders.h"

#include "renderer_gl/occlusion/solid_space.h"
#include "renderer_gl/sort.h"

/* A box grows from a seed, which is the middle of one of the tree's solid cells. The largest cells go first. A small
 * map gets few, so that it loads no slower. */
enum { FACES_FOR_A_SEED = 128, MOST_SEEDS = 4096, SEEDS_IN_A_BATCH = 64, SEEDS_IN_A_JOB = 4 };
/* The search ends with the batch in which it reaches this much work. An ordinary map needs under a tenth of it. */
enum { WORK_FOR_ANY_MAP = 1 << 22, WORK_FOR_A_FACE = 128 };

/* In square units: the least side of a cell that is a seed, and of a box that is kept. */
static const float least_seed_area = 48 * 48, least_box_area = 96 * 96;
/* A box stops this far inside a wall. */
static const float wall_margin = 0.5f;

typedef struct {
    const Bsp *bsp;
    size_t work; /* nodes that may still be visited */
    ARRAY(Box) cells;
    SortItems order, room;
    Box batch[SEEDS_IN_A_BATCH];
    bool usable[SEEDS_IN_A_BATCH];
    size_t box_work[SEEDS_IN_A_BATCH];
} Search;

static float largest_side(Box box)
{
    const Vec3 size = vec3_sub(box.maxs, box.mins);
    return float_max(size.x * size.y, size.z * float_max(size.x, size.y));
}

static bool box_holds(Box box, Vec3 point)
{
    return box_overlaps(box, (Box){point, point});
}

/* Sloped planes leave `cell` too large, so a seed may turn out not to be in solid. */
static void list_cells(Search *search, int32_t child, Box cell)
{
    const BspHull *hull = &search->bsp->hulls[0];
    const float area = largest_side(cell);
    if (!(area >= least_seed_area) || search->work == 0)
        return;
    search->work--;
    if (child < 0) {
        if (bsp_hull_contents(hull, child) == CONTENTS_SOLID && array_push(&search->cells, cell))
            (void)array_push(&search->order, (SortItem){~float_bits(area), .index = (uint32_t)search->cells.count - 1});
        return;
    }
    const BspPlane *plane = &hull->nodes[child].plane;
    Box front = cell, back = cell;
    if (plane->axis != BSP_SLOPED)
        front.mins.v[plane->axis] = back.maxs.v[plane->axis] =
            float_clamp(plane->distance, cell.mins.v[plane->axis], cell.maxs.v[plane->axis]);
    list_cells(search, hull->nodes[child].children[0], front);
    list_cells(search, hull->nodes[child].children[1], back);
}

/* The sides take turns, in growing steps, so that the box is not stuck in the shape of its first long run. */
static bool grow(const Bsp *bsp, Box *box, size_t *work)
{
    const Box world = box_grow(bsp->models[0].bounds, 8);
    bool stopped[BOX_SIDES] = {0};
    for (int step = 16; step <= 1 << 16; step *= 4) {
        for (int side = 0; side < BOX_SIDES; side++) {
            const int axis = side / 2;
            const float most =
                float_min(side % 2 ? box->mins.v[axis] - world.mins.v[axis] : world.maxs.v[axis] - box->maxs.v[axis],
                          (float)step);
            if (stopped[side] || !(most > 0))
                continue;
            const float clear = solid_space_clearance(bsp, *box, side, most + wall_margin, work);
            if (clear == 0 || *work > SOLID_SPACE_WORK_FOR_A_BOX)
                return false;
            const float move = float_max(clear - wall_margin, 0);
            stopped[side] = clear < most;
            *(side % 2 ? &box->mins.v[axis] : &box->maxs.v[axis]) += side % 2 ? -move : move;
        }
    }
    return largest_side(*box) >= least_box_area;
}

static void grow_seeds(void *context, size_t first, size_t end)
{
    Search *search = context;
    for (size_t i = first; i < end; i++)
        search->usable[i] = grow(search->bsp, &search->batch[i], &search->box_work[i]);
}

static void check_seals(void *context, size_t first, size_t end)
{
    Search *search = context;
    for (size_t i = first; i < end; i++)
        search->usable[i] = solid_space_is_sealed(search->bsp, search->batch[i], &search->box_work[i]);
}

static bool any_holds(const Box *boxes, size_t count, Box inner)
{
    for (size_t i = 0; i < count; i++)
        if (box_holds(boxes[i], inner.mins) && box_holds(boxes[i], inner.maxs))
            return true;
    return false;
}

/* The middle of a box. One that lies within another box adds little to it. */
static Box core_of(Box box)
{
    return (Box){vec3_lerp(box.mins, box.maxs, 0.1f), vec3_lerp(box.mins, box.maxs, 0.9f)};
}

static void add_batch(Search *search, size_t count, Occluders *occluders, const Jobs *jobs)
{
    jobs_run_spans(jobs, grow_seeds, search, count, SEEDS_IN_A_JOB);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        const Box core = core_of(search->batch[i]);
        if (search->usable[i] && !any_holds(search->batch, distinct, core) &&
            !any_holds(occluders->boxes.items, occluders->boxes.count, core))
            search->batch[distinct++] = search->batch[i];
    }
    jobs_run_spans(jobs, check_seals, search, distinct, 1);
    for (size_t i = 0; i < distinct; i++)
        if (search->usable[i])
            (void)array_push(&occluders->boxes, search->batch[i]);
    for (size_t i = 0; i < count; i++) {
        occluders->work += search->box_work[i];
        search->box_work[i] = 0;
    }
}

void occluders_find(Occluders *occluders, const Bsp *bsp, const Jobs *jobs)
{
    if (occluders->found)
        return;
    occluders->found = true;
    Search search = {bsp, 2 * (size_t)bsp->hulls[0].node_count + 1};
    list_cells(&search, bsp->models[0].roots[0], box_grow(bsp->models[0].bounds, 4));
    sort_items(search.order.items, search.order.count, &search.room);
    const size_t most = size_min(bsp->face_count / FACES_FOR_A_SEED + SEEDS_IN_A_BATCH, MOST_SEEDS);
    const size_t most_work = WORK_FOR_ANY_MAP + WORK_FOR_A_FACE * (size_t)bsp->face_count;
    size_t count = 0, grown = 0;
    for (size_t i = 0; i < search.order.count && grown < most && occluders->work < most_work; i++) {
        const Vec3 centre = box_centre(search.cells.items[search.order.items[i].index]);
        if (any_holds(occluders->boxes.items, occluders->boxes.count, (Box){centre, centre}))
            continue;
        search.batch[count++] = (Box){centre, centre};
        if (count == SEEDS_IN_A_BATCH) {
            add_batch(&search, count, occluders, jobs);
            grown += count;
            count = 0;
        }
    }
    add_batch(&search, count, occluders, jobs);
    array_free(&search.cells);
    array_free(&search.order);
    array_free(&search.room);
}

void occluders_free(Occluders *occluders)
{
    array_free(&occluders->boxes);
}
