#include "engine/world/hull.h"

#include "engine/base/angles.h"
#include "engine/world/plane.h"

/* How far short of a plane a trace stops. */
#define CLEARANCE (1.0 / 32)

/* Shared branches let a crafted hull multiply the work without end. Real traces cross a few hundred planes. */
enum { MAX_CROSSINGS = 1 << 16 };

/* A point on the ray, and how far along it lies. As four numbers, it blends in one vector operation. */
typedef union {
    float v[4];
    struct {
        Vec3 point;
        float fraction;
    };
} RayPoint;

/* Where a stretch of the ray passes through a node's plane. */
typedef struct {
    RayPoint from, to;
    RayPoint cut; /* just short of the plane */
    const BspNode *node;
    float share;      /* of the stretch that lies before the cut */
    bool from_behind; /* it starts behind the plane */
} Crossing;

typedef struct {
    Crossing crossings[BSP_MAX_DEPTH + 1];
    size_t depth;
} Pending;

static inline RayPoint mark_between(const RayPoint *from, const RayPoint *to, float share)
{
    RayPoint mark;
    for (int i = 0; i < 4; i++)
        mark.v[i] = float_lerp(from->v[i], to->v[i], share);
    return mark;
}

static int contents_at(const BspHull *hull, int32_t root, Vec3 point)
{
    return bsp_hull_contents(hull, plane_descend(hull->nodes, root, point));
}

int hull_point_contents(const Bsp *bsp, Vec3 point)
{
    const int contents = contents_at(&bsp->hulls[0], bsp->models[0].roots[0], point);
    return contents <= CONTENTS_CURRENT_FIRST && contents >= CONTENTS_CURRENT_LAST ? CONTENTS_WATER : contents;
}

static void stop_at(const BspHull *hull, int32_t root, const Crossing *crossing, Trace *trace)
{
    const BspPlane *plane = &crossing->node->plane;
    trace->normal = crossing->from_behind ? vec3_sub(vec3(0, 0, 0), plane->normal) : plane->normal;
    trace->plane_distance = crossing->from_behind ? -plane->distance : plane->distance;

    /* Near a corner, a point that clears this plane may be inside another brush: retreat by tenths. */
    RayPoint stop = crossing->cut;
    for (float share = crossing->share; contents_at(hull, root, stop.point) == CONTENTS_SOLID;) {
        share = (float)(share - 0.1);
        if (share < 0)
            break;
        stop = mark_between(&crossing->from, &crossing->to, share);
    }
    trace->fraction = stop.fraction;
    trace->end = stop.point;
}

/* Descends to the leaf that holds a segment's start, and pushes each plane that the segment crosses on the way. */
static inline int descend(const BspHull *hull, int32_t at, RayPoint from, RayPoint to, Pending *pending)
{
    while (at >= 0) {
        const BspNode *node = &hull->nodes[at];
        const float height = plane_height(&node->plane, &from.point),
                    end_height = plane_height(&node->plane, &to.point);
        const bool behind = height < 0;
        at = node->children[behind];
        if (behind != (end_height < 0)) {
            const float exact = (float)((behind ? height + CLEARANCE : height - CLEARANCE) / (height - end_height));
            const float share = float_clamp(exact, 0, 1);
            const RayPoint cut = mark_between(&from, &to, share);
            pending->crossings[pending->depth++] = (Crossing){from, to, cut, node, share, behind};
            to = cut;
        }
    }
    return bsp_hull_contents(hull, at);
}

/* Visits the leafs along the ray in order, until it passes from one into a solid one. `shift` is where the hull
 * stands. */
static Trace trace_hull(const BspHull *hull, int32_t root, Vec3 shift, const Sweep *sweep)
{
    Trace trace = {.fraction = 1, .end = sweep->end, .entity = TRACE_NO_ENTITY};
    Pending pending;
    pending.depth = 0;
    const RayPoint start = {.point = vec3_sub(sweep->start, shift)};
    const RayPoint end = {.point = vec3_sub(sweep->end, shift), .fraction = 1};

    int contents = descend(hull, root, start, end, &pending);
    trace.start_solid = trace.all_solid = contents == CONTENTS_SOLID;
    for (int crossed = 0; crossed < MAX_CROSSINGS; crossed++) {
        if (contents != CONTENTS_SOLID) {
            trace.all_solid = false;
            *(contents == CONTENTS_EMPTY ? &trace.in_open : &trace.in_water) = true;
        }
        if (pending.depth == 0)
            break;

        const Crossing crossing = pending.crossings[--pending.depth];
        contents = descend(hull, crossing.node->children[!crossing.from_behind], crossing.cut, crossing.to, &pending);
        if (contents == CONTENTS_SOLID) {
            /* A ray that passes from one solid leaf to another ends here without a hit, even if there is air further
             * on. */
            if (!trace.all_solid)
                stop_at(hull, root, &crossing, &trace);
            break;
        }
    }
    trace.end = trace.fraction == 1 ? sweep->end : vec3_add(trace.end, shift);
    if (trace.fraction < 1 || trace.start_solid)
        trace.entity = 0;
    return trace;
}

Trace hull_trace_line(const Bsp *bsp, Vec3 start, Vec3 end)
{
    return hull_trace_model(bsp, 0, vec3(0, 0, 0), &(Sweep){.start = start, .end = end});
}

/* Chooses the hull for a box, and adds to `shift`, the model's origin, the offset that aligns the hull with the box. */
static inline int choose_hull(Box box, Vec3 *shift)
{
    static const Vec3 low_corners[BSP_HULLS] = {{{0, 0, 0}}, {{-16, -16, -24}}, {{-32, -32, -24}}};
    const float width = box.maxs.x - box.mins.x;
    const int hull = width < 3 ? 0 : width <= 32 ? 1 : 2;
    *shift = vec3_add(vec3_sub(low_corners[hull], box.mins), *shift);
    return hull;
}

Trace hull_trace_model(const Bsp *bsp, size_t model, Vec3 origin, const Sweep *sweep)
{
    const int hull = choose_hull(sweep->box, &origin);
    return trace_hull(&bsp->hulls[hull], bsp->models[model].roots[hull], origin, sweep);
}

Trace hull_trace_turned(const Bsp *bsp, size_t model, Vec3 origin, Vec3 angles, const Sweep *sweep)
{
    if (vec3_equal(angles, vec3(0, 0, 0)))
        return hull_trace_model(bsp, model, origin, sweep);
    const int hull = choose_hull(sweep->box, &origin);
    const Axes axes = angles_to_axes(angles);
    const Sweep own = {axes_undo_turn(&axes, vec3_sub(sweep->start, origin)),
                       axes_undo_turn(&axes, vec3_sub(sweep->end, origin))};
    Trace trace = trace_hull(&bsp->hulls[hull], bsp->models[model].roots[hull], vec3(0, 0, 0), &own);
    trace.end = trace.fraction == 1 ? sweep->end : vec3_lerp(sweep->start, sweep->end, trace.fraction);
    trace.normal = axes_turn(&axes, trace.normal);
    return trace;
}

bool hull_model_holds(const Bsp *bsp, size_t model, Vec3 origin, Vec3 angles, Vec3 place, Box box)
{
    const Trace trace = hull_trace_turned(bsp, model, origin, angles, &(Sweep){place, place, box});
    return trace.start_solid || trace.in_water;
}

/* Whether a ray surely misses a box. Most do, and this is far cheaper than a trace. */
static bool passes_by(Box box, Vec3 start, Vec3 end)
{
    const float margin = 0.25f;
    float enter = 0, leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float low = box.mins.v[axis] - margin, high = box.maxs.v[axis] + margin;
        const float from = start.v[axis], to = end.v[axis];
        if (float_max(from, to) < low || float_min(from, to) > high)
            return true;
        if (fabsf(to - from) > 1) {
            const float at_low = (low - from) / (to - from), at_high = (high - from) / (to - from);
            enter = float_max(enter, float_min(at_low, at_high));
            leave = float_min(leave, float_max(at_low, at_high));
        }
    }
    return enter > leave;
}

static bool encloses(Box box, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(point.v[axis] >= box.mins.v[axis] && point.v[axis] < box.maxs.v[axis]))
            return false;
    return true;
}

Trace hull_trace_box(Box obstacle, Vec3 origin, const Sweep *sweep)
{
    const Box grown = {vec3_sub(obstacle.mins, sweep->box.maxs), vec3_sub(obstacle.maxs, sweep->box.mins)};
    const Vec3 start = vec3_sub(sweep->start, origin), end = vec3_sub(sweep->end, origin);
    if (encloses(grown, start) && encloses(grown, end))
        return (Trace){.fraction = 1, .end = sweep->end, .start_solid = true, .all_solid = true};
    if (passes_by(grown, start, end))
        return (Trace){.fraction = 1, .end = sweep->end, .entity = TRACE_NO_ENTITY, .in_open = true};

    /* A chain of six planes, each with air on its outer side. */
    enum { OUTSIDE = ~0, INSIDE = ~1, SIDES = 6 };
    static const int8_t contents[] = {CONTENTS_EMPTY, CONTENTS_SOLID};
    BspNode nodes[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const int axis = side / 2, low = side % 2;
        nodes[side].plane = (BspPlane){.distance = (low ? grown.mins : grown.maxs).v[axis], .axis = (uint32_t)axis};
        nodes[side].plane.normal.v[axis] = 1;
        nodes[side].children[low] = OUTSIDE;
        nodes[side].children[!low] = side + 1 < SIDES ? side + 1 : INSIDE;
    }
    return trace_hull(&(BspHull){nodes, SIDES, contents}, 0, origin, sweep);
}
