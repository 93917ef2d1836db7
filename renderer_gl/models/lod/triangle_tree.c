#include "renderer_gl/models/lod/triangle_tree.h"

#include "engine/base/scalar.h"

#include <float.h>
#include <math.h>

enum { LEAF_TRIANGLES = 2, MOST_DEPTH = 64 };

typedef struct {
    uint32_t node;
    float distance; /* to its box, squared */
} Visit;

static void add_box(SurfaceBox *box, const SurfacePoint *mins, const SurfacePoint *maxs)
{
    for (int i = 0; i < SURFACE_AXES; i++) {
        box->mins.v[i] = float_min(box->mins.v[i], mins->v[i]);
        box->maxs.v[i] = float_max(box->maxs.v[i], maxs->v[i]);
    }
}

/* The root is node 1, the children of node n are 2n and 2n + 1, and the leaves come last. */
void triangle_tree_build(TriangleTree *tree, const uint32_t *indices, size_t triangle_count)
{
    static const SurfaceBox empty = {{{FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX}},
                                     {{-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX}}};
    tree->indices = indices;
    tree->triangle_count = triangle_count;
    for (tree->leaf_count = 1; tree->leaf_count * LEAF_TRIANGLES < triangle_count;)
        tree->leaf_count *= 2;
    SurfaceBox *leaves = tree->boxes + tree->leaf_count;
    for (size_t i = 0; i < tree->leaf_count; i++)
        leaves[i] = empty;
    for (size_t i = 0; i < 3 * triangle_count; i++)
        add_box(&leaves[i / 3 / LEAF_TRIANGLES], &tree->points[indices[i]], &tree->points[indices[i]]);
    for (size_t node = tree->leaf_count - 1; node > 0; node--) {
        tree->boxes[node] = tree->boxes[2 * node];
        add_box(&tree->boxes[node], &tree->boxes[2 * node + 1].mins, &tree->boxes[2 * node + 1].maxs);
    }
}

static inline Visit visit(const TriangleTree *tree, uint32_t node, const SurfacePoint *point)
{
    const SurfaceBox *box = &tree->boxes[node];
    float squares[SURFACE_AXES];
    for (int i = 0; i < SURFACE_AXES; i++) {
        const float below = box->mins.v[i] - point->v[i], above = point->v[i] - box->maxs.v[i];
        const float twice_gap = (below + fabsf(below)) + (above + fabsf(above));
        squares[i] = twice_gap * twice_gap;
    }
    return (Visit){node, ((squares[0] + squares[1]) + (squares[2] + squares[3]) + squares[4]) / 4};
}

static float share_along(float projection, float squared_length)
{
    return projection <= 0 ? 0 : projection >= squared_length ? 1 : projection / squared_length;
}

/* The nearest place is the foot of the perpendicular, or else lies on an edge. Returns its distance, squared. */
static float nearest_on_triangle(const SurfacePoint *points, const uint32_t *corners, const SurfacePoint *point,
                                 MeshPlace *place)
{
    const float *a = points[corners[0]].v, *b = points[corners[1]].v, *c = points[corners[2]].v;
    float bb = 0, bc = 0, cc = 0, pb = 0, pc = 0, pp = 0; /* dot products of offsets from the first corner */
    for (int i = 0; i < SURFACE_AXES; i++) {
        const float to_b = b[i] - a[i], to_c = c[i] - a[i], to_point = point->v[i] - a[i];
        bb += to_b * to_b;
        bc += to_b * to_c;
        cc += to_c * to_c;
        pb += to_point * to_b;
        pc += to_point * to_c;
        pp += to_point * to_point;
    }
    const float area = bb * cc - bc * bc, foot_b = pb * cc - pc * bc, foot_c = pc * bb - pb * bc;
    const bool inside = area > 0 && foot_b >= 0 && foot_c >= 0 && foot_b + foot_c <= area;
    const float across = share_along(pc - pb + bb - bc, bb - 2 * bc + cc);
    const float choices[4][2] = {{share_along(pb, bb), 0},
                                 {0, share_along(pc, cc)},
                                 {1 - across, across},
                                 {inside ? foot_b / area : 0, inside ? foot_c / area : 0}};
    float least = FLT_MAX;
    size_t best = 0;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const float u = choices[i][0], v = choices[i][1];
        const float distance = pp + u * (u * bb + 2 * v * bc - 2 * pb) + v * (v * cc - 2 * pc);
        best = distance < least ? i : best;
        least = distance < least ? distance : least;
    }
    const float u = choices[best][0], v = choices[best][1];
    *place = (MeshPlace){{corners[0], corners[1], corners[2]}, {1 - u - v, u, v}};
    return least;
}

bool triangle_tree_nearest(const TriangleTree *tree, const MeshPlace *from, float reach, MeshPlace *nearest,
                           size_t *work)
{
    const SurfacePoint point = surface_point_at(tree->points, from);
    float least = reach * reach;
    bool found = false;
    Visit stack[MOST_DEPTH];
    stack[0] = visit(tree, 1, &point);
    size_t visits = 0;
    for (size_t depth = 1; depth > 0; visits++) {
        Visit at = stack[--depth];
        for (; at.distance < least && at.node < tree->leaf_count; visits++) {
            const Visit left = visit(tree, 2 * at.node, &point), right = visit(tree, 2 * at.node + 1, &point);
            at = left.distance < right.distance ? left : right;
            stack[depth] = left.distance < right.distance ? right : left;
            depth += stack[depth].distance < least;
        }
        if (!(at.distance < least))
            continue;
        const size_t first = (at.node - tree->leaf_count) * LEAF_TRIANGLES;
        for (size_t i = first; i < first + LEAF_TRIANGLES && i < tree->triangle_count; i++) {
            const uint32_t *corners = tree->indices + 3 * i;
            if (tree->parts[corners[0]] != tree->parts[from->corners[0]])
                continue;
            MeshPlace place;
            const float distance = nearest_on_triangle(tree->points, corners, &point, &place);
            if (distance < least) {
                least = distance;
                *nearest = place;
                found = true;
            }
        }
    }
    *work += visits;
    return found;
}
