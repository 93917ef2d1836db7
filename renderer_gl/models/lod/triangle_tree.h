/* Finds the nearest point of a mesh, where distance counts the skin's coordinates as well as the position. No GL. */
#pragma once

#include "engine/base/common.h"

enum { SURFACE_AXES = 5 };

/* x, y and z, and then the skin's s and t, scaled to the same units. */
typedef struct {
    float v[SURFACE_AXES];
} SurfacePoint;

/* A place on a triangle. The weights add up to 1. */
typedef struct {
    uint32_t corners[3];
    float weights[3];
} MeshPlace;

typedef struct {
    SurfacePoint mins, maxs;
} SurfaceBox;

/* A binary tree over the triangles in their given order, so it is quick if neighbours in the list lie near each other.
 */
typedef struct {
    const SurfacePoint *points;
    const uint32_t *parts; /* of each vertex */
    SurfaceBox *boxes;     /* room for 2 for each triangle, and 2 more */
    const uint32_t *indices;
    size_t triangle_count, leaf_count;
} TriangleTree;

/* Set the first three fields before. The indices must stay as they are while the tree is in use. */
void triangle_tree_build(TriangleTree *tree, const uint32_t *indices, size_t triangle_count);
/* Looks among the triangles of the place's own part, no farther than `reach`, and returns false if there is none.
 * Adds the count of nodes that it visits to `work`. */
bool triangle_tree_nearest(const TriangleTree *tree, const MeshPlace *from, float reach, MeshPlace *nearest,
                           size_t *work);

static inline SurfacePoint surface_point_at(const SurfacePoint *points, const MeshPlace *place)
{
    const float *a = points[place->corners[0]].v, *b = points[place->corners[1]].v, *c = points[place->corners[2]].v;
    SurfacePoint point;
    for (int i = 0; i < SURFACE_AXES; i++)
        point.v[i] = place->weights[0] * a[i] + place->weights[1] * b[i] + place->weights[2] * c[i];
    return point;
}
