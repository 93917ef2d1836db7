#include "renderer_gl/models/lod/lod_error.h"

#include "engine/world/skin_lanes.h"

#include <string.h>

/* The middles of the edges, the centre, and the corners. */
static const float sample_weights[][3] = {
    {0.5f, 0.5f, 0}, {0, 0.5f, 0.5f}, {0.5f, 0, 0.5f}, {1 / 3.0f, 1 / 3.0f, 1 / 3.0f}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
enum { INNER_SAMPLES = 4 };

struct LodSample {
    MeshPlace place;
    uint64_t partner; /* the key of the triangle that it is paired with */
    float error;
};

struct LodTriangle {
    uint64_t key;    /* 0 in an empty slot */
    uint32_t serial; /* of the last mesh that had it */
    float error;     /* infinite until it has passed */
};

_Static_assert(LOD_MOST_VERTICES <= 1 << 21, "a key holds three corners");

static uint64_t key_of(const uint32_t *corners)
{
    return (uint64_t)corners[0] << 42 | (uint64_t)corners[1] << 21 | corners[2];
}

/* Its slot, or the empty one where it belongs. */
static LodTriangle *find_triangle(LodError *measure, uint64_t key)
{
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15u >> 40) & measure->triangle_mask;
    for (; measure->triangles[at].key && measure->triangles[at].key != key; measure->budget->work++)
        at = (at + 1) & measure->triangle_mask;
    return &measure->triangles[at];
}

static void note_triangles(LodError *measure, const uint32_t *indices, size_t count, float error)
{
    if (measure->triangle_count + count > measure->triangle_mask / 2) {
        memset(measure->triangles, 0, (measure->triangle_mask + 1) * sizeof *measure->triangles);
        measure->triangle_count = 0;
    }
    measure->serial++;
    for (size_t i = 0; i < count && !lod_budget_is_spent(measure->budget); i++) {
        const uint64_t key = key_of(indices + 3 * i);
        LodTriangle *triangle = find_triangle(measure, key);
        if (!triangle->key) {
            *triangle = (LodTriangle){key, .error = error};
            measure->triangle_count++;
        }
        triangle->serial = measure->serial;
    }
}

static MeshPlace sample_place(const uint32_t *corners, size_t sample)
{
    const float *weights = sample_weights[sample];
    return (MeshPlace){{corners[0], corners[1], corners[2]}, {weights[0], weights[1], weights[2]}};
}

/* Triangles share corners and edges, and each of those is taken once. */
static void add_samples(LodError *measure)
{
    const LodMesh *mesh = measure->mesh;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * (size_t)mesh->triangle_count; at += 3) {
        for (size_t i = 0; i < COUNT_OF(sample_weights) && !lod_budget_is_spent(measure->budget); i++) {
            const uint32_t from = at[i < INNER_SAMPLES ? i % 3 : i - INNER_SAMPLES];
            const uint32_t to = i < INNER_SAMPLES ? at[(i + 1) % 3] : from;
            const uint32_t ends[3] = {1, (uint32_t)size_min(from, to), (uint32_t)size_max(from, to)};
            if (i != INNER_SAMPLES - 1) {
                LodTriangle *taken = find_triangle(measure, key_of(ends));
                if (taken->key)
                    continue;
                taken->key = key_of(ends);
            }
            measure->samples[measure->sample_count++] = (LodSample){sample_place(at, i), key_of(at), 0};
        }
    }
    memset(measure->triangles, 0, (measure->triangle_mask + 1) * sizeof *measure->triangles);
}

bool lod_error_open(LodError *measure, const LodMesh *mesh, LodBudget *budget, Arena *arena)
{
    const size_t count = mesh->triangle_count, most_samples = COUNT_OF(sample_weights) * count;
    size_t slots = 1;
    while (slots < 8 * count)
        slots *= 2;
    *measure = (LodError){mesh,
                          budget,
                          {mesh->points, mesh->parts, ARENA_NEW(arena, SurfaceBox, 2 * count + 2)},
                          {mesh->points, mesh->parts, ARENA_NEW(arena, SurfaceBox, 2 * count + 2)},
                          ARENA_NEW(arena, LodSample, most_samples),
                          .triangles = ARENA_NEW(arena, LodTriangle, slots),
                          .triangle_mask = slots - 1,
                          .faults = ARENA_NEW(arena, MeshPlace, most_samples + count)};
    if (!measure->full.boxes || !measure->simpler.boxes || !measure->samples || !measure->triangles || !measure->faults)
        return false;
    triangle_tree_build(&measure->full, mesh->indices, count);
    add_samples(measure);
    note_triangles(measure, mesh->indices, count, 0);
    return true;
}

static float pair_error(const LodMesh *mesh, const MeshPlace *a, const MeshPlace *b)
{
    const PoseBlock *rows[6];
    float weights[6], worst[BLOCK_POSES] = {0};
    for (int i = 0; i < 3; i++) {
        rows[i] = mesh->blocks + (size_t)a->corners[i] * mesh->block_count;
        rows[i + 3] = mesh->blocks + (size_t)b->corners[i] * mesh->block_count;
        weights[i] = a->weights[i];
        weights[i + 3] = -b->weights[i];
    }
    for (uint32_t block = 0; block < mesh->block_count; block++) {
        Lanes squares = lanes_all(0);
        for (int axis = 0; axis < 3; axis++) {
            Lanes gap = lanes_all(0);
            for (int i = 0; i < 6; i++)
                gap = lanes_mul_add(lanes_load(rows[i][block].axes[axis]), lanes_all(weights[i]), gap);
            squares = lanes_mul_add(gap, gap, squares);
        }
        for (int lane = 0; lane < BLOCK_POSES; lane++)
            worst[lane] = float_max(worst[lane], LANE(squares, lane));
    }
    const SurfacePoint from = surface_point_at(mesh->points, a), to = surface_point_at(mesh->points, b);
    const float s = to.v[3] - from.v[3], t = to.v[4] - from.v[4];
    return sqrtf(float_max(float_max(worst[0], worst[1]), float_max(worst[2], worst[3])) + s * s + t * t);
}

/* Pairs a sample with a place in `tree`. If that fails, it is a fault and its error is infinite. */
static void pair(LodError *measure, LodSample *sample, const TriangleTree *tree, float tolerance)
{
    MeshPlace nearest;
    measure->budget->work += 2 * (size_t)measure->mesh->block_count;
    if (triangle_tree_nearest(tree, &sample->place, tolerance, &nearest, &measure->budget->work)) {
        sample->error = pair_error(measure->mesh, &sample->place, &nearest);
        sample->partner = key_of(nearest.corners);
        if (sample->error <= tolerance)
            return;
    }
    *sample = (LodSample){sample->place, .error = INFINITY};
    measure->faults[measure->fault_count++] = sample->place;
}

/* Its corners lie on the full mesh, and need no measuring. */
static float triangle_error(LodError *measure, const uint32_t *corners, float tolerance)
{
    float error = 0;
    for (size_t i = 0; i < INNER_SAMPLES && error <= tolerance; i++) {
        LodSample sample = {sample_place(corners, i)};
        pair(measure, &sample, &measure->full, tolerance);
        error = float_max(error, sample.error);
    }
    return error;
}

float lod_error_measure(LodError *measure, const uint32_t *indices, size_t triangle_count, float tolerance)
{
    float error = 0;
    measure->fault_count = 0;
    measure->budget->work += measure->sample_count;
    note_triangles(measure, indices, triangle_count, INFINITY);
    triangle_tree_build(&measure->simpler, indices, triangle_count);
    for (size_t i = 0; i < triangle_count && !lod_budget_is_spent(measure->budget); i++) {
        LodTriangle *triangle = find_triangle(measure, key_of(indices + 3 * i));
        if (triangle->error > tolerance)
            triangle->error = triangle_error(measure, indices + 3 * i, tolerance);
        error = float_max(error, triangle->error);
    }
    for (size_t i = 0; i < measure->sample_count && !lod_budget_is_spent(measure->budget); i++) {
        LodSample *sample = &measure->samples[i];
        if (find_triangle(measure, sample->partner)->serial != measure->serial)
            pair(measure, sample, &measure->simpler, tolerance);
        error = float_max(error, sample->error);
    }
    return lod_budget_is_spent(measure->budget) ? INFINITY : error;
}
