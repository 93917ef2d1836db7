#include "renderer_gl/occlusion/solid_space.h"

#include "engine/formats/bsp/bsp.h"
#include "engine/world/polygon.h"

/* Nodes and corners that one query may visit. Branches can be shared, so a small file could otherwise take for ever. */
enum { MOST_WORK = 1 << 16 };
enum { MOST_CORNERS = 72 };

/* A box's side is at most this far inside the wall that stopped it. */
static const float wall_depth = 1.5f;

typedef struct {
    const Bsp *bsp;
    int work;
    int axis;
    float sign;
    float result;
} Walk;

static Walk walk_towards(const Bsp *bsp, int side)
{
    return (Walk){bsp, MOST_WORK, side / 2, side % 2 ? -1.0f : 1.0f};
}

static size_t work_done(const Walk *walk)
{
    return (size_t)(MOST_WORK - int_max(walk->work, 0));
}

/* Pays for a look at a face. False if the walk must give up. */
static bool can_visit(Walk *walk, const BspFace *face)
{
    walk->work -= 1 + (int)size_min(face->corner_count / 4, MOST_WORK);
    return walk->work >= 0;
}

static int contents_of(const Bsp *bsp, int32_t child)
{
    return bsp_hull_contents(&bsp->hulls[0], child);
}

static bool is_open(int contents)
{
    return contents != CONTENTS_SOLID && contents != CONTENTS_SKY;
}

static bool blocks_sight(const BspFace *face)
{
    return !(face->flags & (SURFACE_LIQUID | SURFACE_FENCE));
}

/* Cuts `box` down to one that holds its part on one side of the plane, 0 for the front. False if it has none. */
static bool clip_box(Box *box, const BspPlane *plane, int side)
{
    if (plane->axis != BSP_SLOPED) {
        float *low = &box->mins.v[plane->axis], *high = &box->maxs.v[plane->axis];
        if (side ? *low > plane->distance : *high < plane->distance)
            return false;
        *(side ? high : low) = float_clamp(plane->distance, *low, *high);
        return true;
    }
    const Vec3 normal = vec3_scale(plane->normal, side ? -1 : 1);
    float deepest = side ? plane->distance : -plane->distance;
    for (int axis = 0; axis < 3; axis++)
        deepest += float_max(normal.v[axis] * box->mins.v[axis], normal.v[axis] * box->maxs.v[axis]);
    for (int axis = 0; axis < 3 && deepest >= 0; axis++) {
        if (normal.v[axis] > 0.01f)
            box->mins.v[axis] = float_max(box->mins.v[axis], box->maxs.v[axis] - deepest / normal.v[axis]);
        else if (normal.v[axis] < -0.01f)
            box->maxs.v[axis] = float_min(box->maxs.v[axis], box->mins.v[axis] - deepest / normal.v[axis]);
    }
    return deepest >= 0;
}

/* Where the walk first meets `box`, as a coordinate that grows in the walk's direction. */
static float near_side(const Walk *walk, Box box)
{
    return walk->sign > 0 ? box.mins.v[walk->axis] : -box.maxs.v[walk->axis];
}

/* Lowers the result to the nearest obstacle in `box`. */
static void find_obstacle(Walk *walk, int32_t child, Box box)
{
    const Bsp *bsp = walk->bsp;
    while (near_side(walk, box) < walk->result) {
        if (child < 0 || --walk->work < 0) {
            if (child >= 0 || contents_of(bsp, child) != CONTENTS_SOLID)
                walk->result = near_side(walk, box);
            return;
        }
        const BspNode *node = &bsp->hulls[0].nodes[child];
        const BspNodeFaces *faces = &bsp->node_faces[child];
        const int near = node->plane.normal.v[walk->axis] * walk->sign > 0;
        Box near_part = box, far_part = box;
        const bool has_near = clip_box(&near_part, &node->plane, near);
        const bool has_far = clip_box(&far_part, &node->plane, !near);
        if (has_near && has_far) {
            find_obstacle(walk, node->children[near], near_part);
            for (uint32_t i = 0; i < faces->face_count && near_side(walk, far_part) < walk->result; i++) {
                const BspFace *face = &bsp->faces[faces->first_face + i];
                const Box bounds = bsp_face_bounds(bsp, face);
                if (!can_visit(walk, face))
                    walk->result = near_side(walk, box);
                else if (box_overlaps(bounds, box))
                    walk->result = float_min(walk->result, float_max(near_side(walk, bounds), near_side(walk, box)));
            }
        }
        box = has_far ? far_part : near_part;
        child = node->children[has_far ? !near : near];
    }
}

/* The box that a side sweeps as it moves outwards by `depth`. */
static Box beyond_side(Box box, int side, float depth)
{
    float *low = &box.mins.v[side / 2], *high = &box.maxs.v[side / 2];
    *low = side % 2 ? *low - depth : *high;
    *high = *low + depth;
    return box;
}

float solid_space_clearance(const Bsp *bsp, Box box, int side, float most, size_t *work)
{
    Walk walk = walk_towards(bsp, side);
    const Box swept = beyond_side(box, side, most);
    const float start = near_side(&walk, swept);
    walk.result = start + most;
    find_obstacle(&walk, bsp->models[0].roots[0], swept);
    *work += work_done(&walk);
    return float_max(walk.result - start, 0);
}

static bool is_open_below(Walk *walk, int32_t child, Box box)
{
    if (child < 0)
        return is_open(contents_of(walk->bsp, child));
    const BspNode *node = &walk->bsp->hulls[0].nodes[child];
    Box front = box, back = box;
    return --walk->work >= 0 && (!clip_box(&front, &node->plane, 0) || is_open_below(walk, node->children[0], front)) &&
           (!clip_box(&back, &node->plane, 1) || is_open_below(walk, node->children[1], back));
}

bool solid_space_is_open(const Bsp *bsp, Box box)
{
    Walk walk = walk_towards(bsp, 0);
    return vec3_is_finite(box.mins) && is_open_below(&walk, bsp->models[0].roots[0], box);
}

/* Convex. */
typedef struct {
    Vec3 corners[MOST_CORNERS];
    uint32_t count;
} Polygon;

/* Keeps what lies in front of the plane. It can gain one corner; without room for that, the walk gives up. */
static void clip_polygon(Walk *walk, Polygon *polygon, Vec3 normal, float distance)
{
    Vec3 kept[2 * MOST_CORNERS];
    const uint32_t count = (uint32_t)polygon_clip(polygon->corners, polygon->count, vec3_scale(normal, -1), -distance,
                                                  kept, COUNT_OF(kept));
    if (count > MOST_CORNERS)
        walk->work = -1;
    polygon->count = count > MOST_CORNERS ? 0 : count;
    memcpy(polygon->corners, kept, polygon->count * sizeof *kept);
}

/* The area of the part of a face that lies within `box`, as seen along the walk. */
static float area_within(Walk *walk, const BspFace *face, Box box)
{
    const Bsp *bsp = walk->bsp;
    if (face->corner_count > MOST_CORNERS || !box_overlaps(bsp_face_bounds(bsp, face), box))
        return 0;
    Polygon polygon;
    polygon.count = face->corner_count;
    for (uint32_t i = 0; i < polygon.count; i++)
        polygon.corners[i] = vec3_sub(bsp->vertices[bsp->corners[face->first_corner + i]], box.mins);
    for (int i = 1; i < 3; i++) {
        const int axis = (walk->axis + i) % 3;
        Vec3 normal = vec3(0, 0, 0);
        normal.v[axis] = 1;
        clip_polygon(walk, &polygon, normal, 0);
        clip_polygon(walk, &polygon, vec3_scale(normal, -1), box.mins.v[axis] - box.maxs.v[axis]);
    }
    float twice = 0;
    for (uint32_t i = 2; i < polygon.count; i++)
        twice += vec3_cross(vec3_sub(polygon.corners[i - 1], polygon.corners[0]),
                            vec3_sub(polygon.corners[i], polygon.corners[0]))
                     .v[walk->axis];
    return fabsf(twice) / 2;
}

/* `slab` reaches from a box's side to just outside the wall that may be there. Adds the area of its outer side that is
 * in open space, and takes off that of the opaque faces that it holds. A grate in it makes the walk give up. */
static void measure_gaps(Walk *walk, int32_t child, Box slab)
{
    const Bsp *bsp = walk->bsp;
    while (child >= 0 && --walk->work >= 0) {
        const BspNode *node = &bsp->hulls[0].nodes[child];
        Box parts[2] = {slab, slab};
        const bool has_front = clip_box(&parts[0], &node->plane, 0), has_back = clip_box(&parts[1], &node->plane, 1);
        int next = !has_front;
        if (has_front && has_back) {
            const BspNodeFaces *faces = &bsp->node_faces[child];
            for (uint32_t i = 0; i < faces->face_count; i++) {
                const BspFace *face = &bsp->faces[faces->first_face + i];
                if (!can_visit(walk, face))
                    break;
                if (!blocks_sight(face) && box_overlaps(bsp_face_bounds(bsp, face), slab))
                    walk->work = face->flags & SURFACE_FENCE ? -1 : walk->work;
                else if (bsp_face_normal(bsp, face).v[walk->axis] * walk->sign > 0.999f)
                    walk->result -= area_within(walk, face, slab);
            }
            if ((int)node->plane.axis == walk->axis)
                next = walk->sign < 0;
            else
                measure_gaps(walk, node->children[!next], parts[!next]);
        }
        slab = parts[next];
        child = node->children[next];
    }
    const Vec3 size = vec3_sub(slab.maxs, slab.mins);
    if (child < 0 && is_open(contents_of(bsp, child)))
        walk->result += size.v[(walk->axis + 1) % 3] * size.v[(walk->axis + 2) % 3];
}

/* Follows a ray from inside solid, and returns whether it came out into open space. The result is then 1 if an opaque
 * face stood there. `crossed` is the node at which this part of the ray began. */
static bool leave_solid(Walk *walk, int32_t child, Vec3 from, Vec3 to, int32_t crossed)
{
    const Bsp *bsp = walk->bsp;
    while (child >= 0) {
        if (--walk->work < 0)
            return true;
        const BspNode *node = &bsp->hulls[0].nodes[child];
        const float here = vec3_dot(from, node->plane.normal) - node->plane.distance;
        const float there = vec3_dot(to, node->plane.normal) - node->plane.distance;
        if ((here < 0) != (there < 0)) {
            const Vec3 middle = vec3_lerp(from, to, here / (here - there));
            if (leave_solid(walk, node->children[here < 0], from, middle, crossed))
                return true;
            from = middle;
            crossed = child;
        }
        child = node->children[there < 0];
    }
    if (!is_open(contents_of(bsp, child)))
        return false;
    for (uint32_t i = 0; crossed >= 0 && i < bsp->node_faces[crossed].face_count; i++) {
        const BspFace *face = &bsp->faces[bsp->node_faces[crossed].first_face + i];
        if (!can_visit(walk, face))
            break;
        if (blocks_sight(face) && bsp_face_normal(bsp, face).v[walk->axis] * walk->sign > 0 &&
            area_within(walk, face, box_grow((Box){from, from}, 0.25f)) > 0) {
            walk->result = 1;
            break;
        }
    }
    return true;
}

static bool ray_meets_wall(const Bsp *bsp, Vec3 from, int side, size_t *work)
{
    Walk walk = walk_towards(bsp, side);
    const Box world = box_grow(bsp->models[0].bounds, 16);
    Vec3 to = from;
    to.v[walk.axis] = (side % 2 ? world.mins : world.maxs).v[walk.axis];
    const bool came_out = leave_solid(&walk, bsp->models[0].roots[0], from, to, -1);
    *work += work_done(&walk);
    return !came_out || walk.result == 1;
}

/* Where a side meets open space, faces must cover all of it. Where more solid lies beyond, rays look for its end. */
static bool side_is_sealed(const Bsp *bsp, Box box, int side, size_t *work)
{
    const float tolerance = 0.5f; /* square units, for rounding */
    Walk walk = walk_towards(bsp, side);
    const Box slab = beyond_side(box, side, wall_depth);
    measure_gaps(&walk, bsp->models[0].roots[0], slab);
    *work += work_done(&walk);
    if (walk.work < 0 || !(walk.result < tolerance))
        return false;
    const int across = (walk.axis + 1) % 3, up = (walk.axis + 2) % 3;
    for (int ray = 0; ray < 4; ray++) {
        Vec3 from = box_centre(box);
        from.v[across] = float_lerp(box.mins.v[across], box.maxs.v[across], ray % 2 ? 0.23f : 0.77f);
        from.v[up] = float_lerp(box.mins.v[up], box.maxs.v[up], ray / 2 ? 0.27f : 0.73f);
        if (!ray_meets_wall(bsp, from, side, work))
            return false;
    }
    return true;
}

bool solid_space_is_sealed(const Bsp *bsp, Box box, size_t *work)
{
    const size_t most = *work + SOLID_SPACE_WORK_FOR_A_BOX;
    for (int side = 0; side < BOX_SIDES; side++)
        if (*work > most || !side_is_sealed(bsp, box, side, work))
            return false;
    return true;
}
