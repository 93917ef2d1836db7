#include "renderer_gl/models/lod/lod_bake.h"

#include "engine/formats/models/md3.h"
#include "engine/world/skin.h"

static void fit_grid(BakedPoses *baked, const LodMesh *mesh)
{
    Box bounds = box_empty();
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        for (uint32_t pose = 0; pose < mesh->pose_count; pose++)
            bounds = box_add_point(bounds, lod_mesh_position(mesh, vertex, pose));
    const Vec3 size = vec3_sub(bounds.maxs, bounds.mins);
    baked->corner = bounds.mins;
    baked->step = float_max(float_max(size.x, size.y), size.z) / UINT16_MAX;
}

static void store_pose(const BakedPoses *baked, const SkinnedVertex *posed, size_t count, KeyframePoint *points)
{
    for (size_t i = 0; i < count; i++) {
        const Vec3 steps = vec3_scale(vec3_sub(posed[i].position, baked->corner), 1 / baked->step);
        for (int axis = 0; axis < 3; axis++)
            points[i].position[axis] = (uint16_t)float_clamp(steps.v[axis] + 0.5f, 0, UINT16_MAX);
        points[i].normal = md3_nearest_normal(posed[i].normal);
    }
}

/* `scratch` already has room for the model. */
static float blend_error(const LodMesh *mesh, uint32_t pose, SkinScratch *scratch)
{
    float worst = 0;
    for (int quarter = 1; quarter < 4; quarter++) {
        const float blend = (float)quarter / 4;
        skin_positions(scratch, mesh->model.skeletal, (CyclePoint){pose, pose + 1, blend});
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            const Vec3 straight =
                vec3_lerp(lod_mesh_position(mesh, i, pose), lod_mesh_position(mesh, i, pose + 1), blend);
            const Vec3 gap = vec3_sub(scratch->vertices.items[i].position, straight);
            worst = float_max(worst, vec3_dot(gap, gap));
        }
    }
    return sqrtf(worst);
}

bool lod_bake(BakedPoses *baked, const LodMesh *mesh, LodBudget *budget, Arena *arena)
{
    baked->points = ARENA_NEW(arena, KeyframePoint, (size_t)mesh->vertex_count * mesh->pose_count);
    baked->blend_errors = ARENA_NEW(arena, float, mesh->pose_count);
    if (!baked->points || !baked->blend_errors)
        return false;
    fit_grid(baked, mesh);
    SkinScratch scratch = {0};
    uint32_t pose = 0;
    for (; pose < mesh->pose_count && !lod_budget_is_spent(budget); pose++) {
        if (!skin_positions(&scratch, mesh->model.skeletal, (CyclePoint){pose, pose, 0}))
            break;
        store_pose(baked, scratch.vertices.items, mesh->vertex_count,
                   baked->points + (size_t)pose * mesh->vertex_count);
        baked->blend_errors[pose] = pose + 1 < mesh->pose_count ? blend_error(mesh, pose, &scratch) : INFINITY;
    }
    skin_scratch_free(&scratch);
    return pose == mesh->pose_count;
}
