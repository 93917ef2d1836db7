#include "renderer_gl/models/lod/lod_build.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

/* The tolerance doubles every three levels. A level is kept if it has at most this share of the last one's triangles.
 */
#define TOLERANCE_STEP 1.26f
#define WORTHWHILE_SHARE 0.94f

/* meshoptimizer's own error is a mean, so it is asked for these shares of a level's tolerance, one after the other. */
static const float round_shares[] = {0.35f, 0.85f};

enum { MOST_TRIES = 12 };
/* meshoptimizer's time grows with the square of the triangles that meet at a vertex. */
enum { MOST_TRIANGLES_AT_VERTEX = 256 };
/* An ordinary model needs a tenth of this. */
enum { WORK_FOR_EACH_TRIANGLE = 100000, MOST_WORK = 2000000000, SIMPLIFY_WORK_FOR_EACH_TRIANGLE = 100 };

struct Simplifier {
    const LodMesh *mesh;
    LodError measure;
    uint32_t *indices, *offered;
    size_t triangle_count;
    float error;
    TriangleTree tree;                         /* over `indices` */
    uint32_t *uses;                            /* of each vertex in `indices` */
    bool *locked, *survives;                   /* by weld */
    uint32_t *numbers, *vertices, *renumbered; /* meshoptimizer gets only the vertices that are in use */
    Vec3 *positions;
    uint32_t pose;
    int step;
    float tolerance;
    size_t kept_count; /* the triangles of the last level */
};

LodBuild *lod_build_create(const Model *model, bool keeps_order)
{
    LodBuild *build = calloc(1, sizeof *build);
    if (!build || !lod_mesh_copy(&build->mesh, model, &build->arena)) {
        lod_build_destroy(build);
        return NULL;
    }
    build->keeps_order = keeps_order;
    build->wanted_tolerance = INFINITY;
    build->budget.most_work =
        size_min(build->mesh.triangle_count, MOST_WORK / WORK_FOR_EACH_TRIANGLE) * WORK_FOR_EACH_TRIANGLE;
    atomic_init(&build->budget.cancelled, false);
    return build;
}

void lod_build_cancel(LodBuild *build)
{
    atomic_store(&build->budget.cancelled, true);
}

void lod_build_destroy(LodBuild *build)
{
    if (!build)
        return;
    array_free(&build->indices);
    arena_free(&build->arena);
    free(build);
}

/* Numbers the vertices that are in use, and returns their count; or 0 if too many triangles meet at one. */
static size_t renumber(Simplifier *work)
{
    size_t count = 0;
    memset(work->uses, 0, work->mesh->vertex_count * sizeof *work->uses);
    for (size_t i = 0; i < 3 * work->triangle_count; i++) {
        const uint32_t vertex = work->indices[i];
        if (work->uses[vertex]++ == 0) {
            work->numbers[vertex] = (uint32_t)count;
            work->vertices[count++] = vertex;
        }
        if (work->uses[vertex] > MOST_TRIANGLES_AT_VERTEX)
            return 0;
        work->renumbered[i] = work->numbers[vertex];
    }
    return count;
}

/* Fills `offered`, and returns its count of triangles. meshoptimizer 0.18 has no way to lock a vertex, but it leaves
 * alone one that has an unused twin in the same place. */
static size_t offer(Simplifier *work, size_t used, float error)
{
    size_t count = used;
    for (size_t i = 0; i < used; i++) {
        work->positions[i] = lod_mesh_position(work->mesh, work->vertices[i], work->pose);
        if (work->locked[work->mesh->welds[work->vertices[i]]])
            work->positions[count++] = work->positions[i];
    }
    const float extent = meshopt_simplifyScale(work->positions->v, count, sizeof(Vec3));
    if (extent <= error)
        return work->triangle_count;
    const size_t corners = meshopt_simplify(work->offered, work->renumbered, 3 * work->triangle_count,
                                            work->positions->v, count, sizeof(Vec3), 0, error / extent, 0, NULL);
    for (size_t i = 0; i < corners; i++)
        work->offered[i] = work->vertices[work->offered[i]];
    work->measure.budget->work += SIMPLIFY_WORK_FOR_EACH_TRIANGLE * work->triangle_count + work->mesh->vertex_count;
    return corners / 3;
}

/* Locks the removed vertex that had the most to do with each fault. False if none could be blamed. */
static bool lock_at_faults(Simplifier *work, size_t offered_count)
{
    const uint32_t *welds = work->mesh->welds;
    memset(work->survives, 0, work->mesh->vertex_count * sizeof *work->survives);
    for (size_t i = 0; i < 3 * offered_count; i++)
        work->survives[welds[work->offered[i]]] = true;
    bool locked_any = false;
    for (size_t i = 0; i < work->measure.fault_count && !lod_budget_is_spent(work->measure.budget); i++) {
        MeshPlace near;
        if (!triangle_tree_nearest(&work->tree, &work->measure.faults[i], work->mesh->size, &near,
                                   &work->measure.budget->work))
            continue;
        int blamed = -1;
        for (int corner = 0; corner < 3; corner++)
            if (!work->survives[welds[near.corners[corner]]] &&
                (blamed < 0 || near.weights[corner] > near.weights[blamed]))
                blamed = corner;
        if (blamed >= 0 && !work->locked[welds[near.corners[blamed]]])
            locked_any = work->locked[welds[near.corners[blamed]]] = true;
    }
    return locked_any;
}

/* Each round looks at another pose. */
static void simplify(Simplifier *work, float tolerance, float share)
{
    const size_t used = renumber(work);
    work->pose = (work->pose + 37) % work->mesh->pose_count;
    triangle_tree_build(&work->tree, work->indices, work->triangle_count);
    for (int try = 0; used > 0 && try < MOST_TRIES && !lod_budget_is_spent(work->measure.budget); try++) {
        const size_t count = offer(work, used, share * tolerance);
        if (count == work->triangle_count)
            return;
        const float error = lod_error_measure(&work->measure, work->offered, count, tolerance);
        if (error <= tolerance) {
            memcpy(work->indices, work->offered, 3 * count * sizeof *work->indices);
            work->triangle_count = count;
            work->error = float_max(work->error, error);
            return;
        }
        if (!lock_at_faults(work, count))
            return;
    }
}

/* Sorts triangles by part into `sorted`, and says where each part starts. */
static void sort_by_part(const LodMesh *mesh, const uint32_t *indices, size_t count, uint32_t *sorted, uint32_t *starts)
{
    uint32_t next[LOD_MOST_PARTS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        next[mesh->parts[indices[3 * i]] + 1]++;
    for (uint32_t part = 0; part < LOD_MOST_PARTS; part++)
        next[part + 1] += next[part];
    memcpy(starts, next, sizeof next);
    for (size_t i = 0; i < count; i++)
        memcpy(sorted + 3 * (size_t)next[mesh->parts[indices[3 * i]]]++, indices + 3 * i, 3 * sizeof *sorted);
}

/* The order that suits the GPU's vertex cache also keeps neighbours together, as a TriangleTree needs. */
static void reorder(const Simplifier *work, uint32_t *ordered)
{
    meshopt_optimizeVertexCache(ordered, work->indices, 3 * work->triangle_count, work->mesh->vertex_count);
}

static bool keep_level(LodBuild *build, Simplifier *work)
{
    const uint32_t first = (uint32_t)(build->indices.count / 3);
    uint32_t *indices = array_add(&build->indices, 3 * work->triangle_count);
    if (!indices)
        return false;
    LodLevel *level = &build->levels[build->level_count++];
    level->error = work->error;
    work->kept_count = work->triangle_count;
    if (!build->keeps_order && renumber(work) > 0)
        reorder(work, work->indices);
    sort_by_part(work->mesh, work->indices, work->triangle_count, indices, level->part_starts);
    for (size_t part = 0; part < COUNT_OF(level->part_starts); part++)
        level->part_starts[part] += first;
    return true;
}

static bool open_simplifier(Simplifier *work, LodBuild *build)
{
    LodMesh *mesh = &build->mesh;
    Arena *arena = &build->arena;
    const size_t corners = 3 * (size_t)mesh->triangle_count, vertices = mesh->vertex_count;
    if (!lod_mesh_pose(mesh, arena))
        return false;
    *work = (Simplifier){
        mesh,
        .indices = arena_copy(arena, mesh->indices, corners * sizeof *mesh->indices),
        .offered = ARENA_NEW(arena, uint32_t, corners),
        .triangle_count = mesh->triangle_count,
        .tree = {mesh->points, mesh->parts, ARENA_NEW(arena, SurfaceBox, 2 * (size_t)mesh->triangle_count + 2)},
        .uses = ARENA_NEW(arena, uint32_t, vertices),
        .locked = ARENA_NEW(arena, bool, vertices),
        .survives = ARENA_NEW(arena, bool, vertices),
        .numbers = ARENA_NEW(arena, uint32_t, vertices),
        .vertices = ARENA_NEW(arena, uint32_t, vertices),
        .renumbered = ARENA_NEW(arena, uint32_t, corners),
        .positions = ARENA_NEW(arena, Vec3, 2 * vertices),
    };
    if (!work->indices || !work->offered || !work->tree.boxes || !work->uses || !work->locked || !work->survives ||
        !work->numbers || !work->vertices || !work->renumbered || !work->positions || renumber(work) == 0)
        return false;
    reorder(work, mesh->indices);
    if (!build->keeps_order)
        memcpy(work->indices, mesh->indices, corners * sizeof *mesh->indices);
    work->kept_count = mesh->triangle_count;
    work->tolerance = LOD_LEAST_TOLERANCE * mesh->size;
    return lod_error_open(&work->measure, mesh, &build->budget, arena);
}

static bool begin(LodBuild *build)
{
    const Model *model = &build->mesh.model;
    build->simplifier = ARENA_NEW(&build->arena, Simplifier, 1);
    if (!build->simplifier || !open_simplifier(build->simplifier, build))
        return false;
    build->is_baked = model->kind == MODEL_SKELETAL && !model->skeletal->keyframes &&
                      lod_bake(&build->baked, &build->mesh, &build->budget, &build->arena);
    return true;
}

/* False if it is the last. */
static bool take_step(LodBuild *build, Simplifier *work)
{
    memset(work->locked, 0, build->mesh.vertex_count * sizeof *work->locked);
    for (size_t round = 0; round < COUNT_OF(round_shares); round++)
        simplify(work, work->tolerance, round_shares[round]);
    work->tolerance *= TOLERANCE_STEP;
    if ((float)work->triangle_count <= WORTHWHILE_SHARE * (float)work->kept_count && !keep_level(build, work))
        return false;
    return ++work->step < LOD_MOST_LEVELS && !lod_budget_is_spent(&build->budget);
}

void lod_build_run(LodBuild *build)
{
    build->is_finished |= lod_budget_is_spent(&build->budget) || (!build->simplifier && !begin(build));
    while (!build->is_finished && build->simplifier->tolerance <= build->wanted_tolerance)
        build->is_finished = !take_step(build, build->simplifier);
}
