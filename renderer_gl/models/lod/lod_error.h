/* Measures how far a simpler mesh strays from the full one. No GL.
 *
 * The corners, the middles of the edges and the centre of each triangle of either mesh are paired with the nearest
 * place on the other. A pair's error is the distance between its two places in the pose where that is greatest,
 * counting the distance between their places on the skin as two more axes. So a moved seam or a stretched skin is an
 * error as a dent is. What was measured for one mesh is kept for the next, so a small change costs little. */
#pragma once

#include "engine/base/array.h"
#include "renderer_gl/models/lod/lod_mesh.h"

#include <stdatomic.h>

/* Ends a build that has cost too much, or that another thread has given up. */
typedef struct {
    size_t work, most_work; /* in steps of a few nanoseconds */
    atomic_bool cancelled;
} LodBudget;

static inline bool lod_budget_is_spent(LodBudget *budget)
{
    return budget->work > budget->most_work || atomic_load_explicit(&budget->cancelled, memory_order_relaxed);
}

typedef struct LodSample LodSample;
typedef struct LodTriangle LodTriangle;

typedef struct {
    const LodMesh *mesh;
    LodBudget *budget;
    TriangleTree full, simpler;
    LodSample *samples; /* on the full mesh */
    size_t sample_count;
    LodTriangle *triangles; /* a hash table of those that have been measured */
    size_t triangle_count, triangle_mask;
    uint32_t serial; /* of the mesh that is being measured */

    /* The places, on either mesh, where the last measure was over its tolerance. */
    MeshPlace *faults;
    size_t fault_count;
} LodError;

/* Both must last as long as `measure` does. False when memory runs out. */
bool lod_error_open(LodError *measure, const LodMesh *mesh, LodBudget *budget, Arena *arena);
/* The error of a mesh with no more triangles than the full one. It is infinite if it is over the tolerance, or if the
 * budget is spent. The tolerance must not fall from one call to the next. */
float lod_error_measure(LodError *measure, const uint32_t *indices, size_t triangle_count, float tolerance);
