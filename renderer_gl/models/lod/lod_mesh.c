#include "renderer_gl/models/lod/lod_mesh.h"

#include "engine/formats/models/mdl.h"
#include "engine/world/pose.h"
#include "engine/world/skin.h"

#include <meshoptimizer.h>
#include <string.h>

/* Between these, a product of four lengths fits in a float. */
#define LEAST_SIZE 1e-3f
#define MOST_COORDINATE 1e8f

#define COPY_ITEMS(arena, items, count) ((items) = arena_copy(arena, items, (count) * sizeof *(items)))

static bool make_room(LodMesh *mesh, uint32_t triangle_count, Arena *arena)
{
    return triangle_count >= LOD_FEWEST_TRIANGLES && triangle_count <= LOD_MOST_TRIANGLES &&
           mesh->vertex_count <= LOD_MOST_VERTICES && mesh->part_count <= LOD_MOST_PARTS &&
           (uint64_t)mesh->vertex_count * mesh->pose_count <= LOD_MOST_POSED_VERTICES &&
           (mesh->indices = ARENA_NEW(arena, uint32_t, 3 * (size_t)triangle_count)) &&
           (mesh->parts = ARENA_NEW(arena, uint32_t, mesh->vertex_count));
}

/* A triangle that names a vertex twice draws nothing, and is left out. */
static void add_triangle(LodMesh *mesh, const uint32_t corners[3], uint32_t part)
{
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
        return;
    memcpy(mesh->indices + 3 * (size_t)mesh->triangle_count++, corners, 3 * sizeof *corners);
    for (int i = 0; i < 3; i++)
        mesh->parts[corners[i]] = part;
}

static bool copy_mdl(LodMesh *mesh, Arena *arena)
{
    Mdl *mdl = arena_copy(arena, mesh->model.mdl, sizeof *mdl);
    if (!mdl)
        return false;
    *mesh = (LodMesh){model_of_mdl(mdl), mdl->vertex_count, .pose_count = mdl->pose_count, .part_count = 1};
    if (!make_room(mesh, mdl->triangle_count, arena))
        return false;
    for (const uint16_t *at = mdl->indices; at < mdl->indices + 3 * (size_t)mdl->triangle_count; at += 3)
        add_triangle(mesh, (const uint32_t[]){at[0], at[1], at[2]}, 0);
    return COPY_ITEMS(arena, mdl->vertices, mdl->vertex_count) &&
           COPY_ITEMS(arena, mdl->points, (size_t)mdl->point_count * mdl->pose_count);
}

static bool copy_meshes(LodMesh *mesh, const Skeletal *skeletal)
{
    uint32_t ends[LOD_MOST_PARTS], taken = 0;
    for (uint32_t part = 0; part < mesh->part_count; part++) {
        const SkeletalMesh *source = &skeletal->meshes[part];
        taken += source->triangle_count;
        if (taken > skeletal->triangle_count)
            return false;
        for (size_t i = 0; i < source->triangle_count; i++)
            add_triangle(mesh, skeletal->indices + 3 * (source->first_triangle + i), part);
        ends[part] = mesh->triangle_count;
    }
    for (uint32_t part = 0, corner = 0; part < mesh->part_count; part++)
        for (; corner < 3 * ends[part]; corner++)
            if (mesh->parts[mesh->indices[corner]] != part)
                return false;
    return true;
}

static bool copy_skeletal(LodMesh *mesh, Arena *arena)
{
    Skeletal *skeletal = arena_copy(arena, mesh->model.skeletal, sizeof *skeletal);
    if (!skeletal)
        return false;
    const size_t poses = skeletal->pose_count, joints = skeletal->joint_count;
    *mesh = (LodMesh){model_of_skeletal(skeletal), skeletal->vertex_count, .pose_count = skeletal->pose_count,
                      .part_count = skeletal->mesh_count};
    if (!make_room(mesh, skeletal->triangle_count, arena) || !copy_meshes(mesh, skeletal) ||
        !COPY_ITEMS(arena, skeletal->vertices, skeletal->vertex_count))
        return false;
    if (skeletal->keyframes)
        return COPY_ITEMS(arena, skeletal->keyframes, poses * skeletal->vertex_count) != NULL;
    return COPY_ITEMS(arena, skeletal->parents, joints) && COPY_ITEMS(arena, skeletal->inverse_binds, joints) &&
           COPY_ITEMS(arena, skeletal->poses, poses * joints);
}

bool lod_mesh_copy(LodMesh *mesh, const Model *model, Arena *arena)
{
    mesh->model = *model;
    return (model->kind == MODEL_MDL ? copy_mdl(mesh, arena) : copy_skeletal(mesh, arena)) &&
           mesh->triangle_count >= LOD_FEWEST_TRIANGLES;
}

static bool is_measurable(const float *coordinates, int count)
{
    bool measurable = true;
    for (int i = 0; i < count; i++)
        measurable &= fabsf(coordinates[i]) < MOST_COORDINATE;
    return measurable;
}

/* Returns NULL when memory runs out. */
static const SkinnedVertex *pose_vertices(const LodMesh *mesh, uint32_t pose, SkinScratch *scratch)
{
    if (mesh->model.kind != MODEL_MDL)
        return skin_positions(scratch, mesh->model.skeletal, (CyclePoint){pose, pose, 0}) ? scratch->vertices.items
                                                                                          : NULL;
    if (!array_reserve(&scratch->vertices, mesh->vertex_count))
        return NULL;
    const Mdl *mdl = mesh->model.mdl;
    const MdlPoint *points = mdl->points + (size_t)pose * mdl->point_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        scratch->vertices.items[i].position = mdl_point_position(mdl, points[mdl->vertices[i].point]);
    return scratch->vertices.items;
}

static bool fill_blocks(LodMesh *mesh)
{
    SkinScratch scratch = {0};
    bool filled = true;
    for (uint32_t pose = 0; filled && pose < mesh->block_count * BLOCK_POSES; pose++) {
        const SkinnedVertex *posed = pose_vertices(mesh, (uint32_t)size_min(pose, mesh->pose_count - 1), &scratch);
        filled = posed != NULL;
        for (size_t i = 0; filled && i < mesh->vertex_count; i++) {
            PoseBlock *block = &mesh->blocks[i * mesh->block_count + pose / BLOCK_POSES];
            for (int axis = 0; axis < 3; axis++)
                block->axes[axis][pose % BLOCK_POSES] = posed[i].position.v[axis];
            filled = is_measurable(posed[i].position.v, 3);
        }
    }
    skin_scratch_free(&scratch);
    return filled;
}

static void fill_points(LodMesh *mesh)
{
    const Model *model = &mesh->model;
    Box bounds = box_empty();
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const Vec3 position = lod_mesh_position(mesh, i, 0);
        const float s = model->kind == MODEL_MDL ? model->mdl->vertices[i].s : model->skeletal->vertices[i].s;
        const float t = model->kind == MODEL_MDL ? model->mdl->vertices[i].t : model->skeletal->vertices[i].t;
        mesh->points[i] = (SurfacePoint){{position.x, position.y, position.z, s, t}};
        bounds = box_add_point(bounds, position);
    }
    mesh->size = vec3_length(vec3_sub(bounds.maxs, bounds.mins));
}

/* Divides one of the skin's coordinates by its mean gradient over each part, which makes it a length on the model. */
static void scale_skin_axis(LodMesh *mesh, int axis)
{
    double areas[LOD_MOST_PARTS] = {0}, gradients[LOD_MOST_PARTS] = {0};
    for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * (size_t)mesh->triangle_count; at += 3) {
        Vec3 edges[2];
        float rises[2];
        for (int i = 0; i < 2; i++) {
            edges[i] = vec3_sub(lod_mesh_position(mesh, at[i + 1], 0), lod_mesh_position(mesh, at[0], 0));
            rises[i] = mesh->points[at[i + 1]].v[axis] - mesh->points[at[0]].v[axis];
        }
        areas[mesh->parts[at[0]]] += vec3_length(vec3_cross(edges[0], edges[1]));
        gradients[mesh->parts[at[0]]] +=
            vec3_length(vec3_sub(vec3_scale(edges[1], rises[0]), vec3_scale(edges[0], rises[1])));
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const uint32_t part = mesh->parts[i];
        /* A part that shows a single texel has no gradient, and is taken to spread the skin over many times its size.
         */
        const double most = 16 * (double)mesh->size;
        mesh->points[i].v[axis] *= (float)(areas[part] < most * gradients[part] ? areas[part] / gradients[part] : most);
    }
}

/* Vertices are compared by a hash of all their poses. A clash could only cost a level some triangles. */
static bool weld(LodMesh *mesh, Arena *arena)
{
    uint64_t *hashes = ARENA_NEW(arena, uint64_t, mesh->vertex_count);
    if (!hashes)
        return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const uint8_t *row = (const uint8_t *)&mesh->blocks[(size_t)i * mesh->block_count];
        for (size_t at = 0; at < mesh->block_count * sizeof(PoseBlock); at += sizeof(uint64_t)) {
            uint64_t word;
            memcpy(&word, row + at, sizeof word);
            hashes[i] = (hashes[i] ^ hashes[i] >> 29 ^ word) * 0x9E3779B97F4A7C15u;
        }
    }
    meshopt_generateVertexRemap(mesh->welds, NULL, mesh->vertex_count, hashes, mesh->vertex_count, sizeof *hashes);
    return true;
}

bool lod_mesh_pose(LodMesh *mesh, Arena *arena)
{
    mesh->block_count = (mesh->pose_count + BLOCK_POSES - 1) / BLOCK_POSES;
    mesh->blocks = ARENA_NEW(arena, PoseBlock, (size_t)mesh->vertex_count * mesh->block_count);
    mesh->points = ARENA_NEW(arena, SurfacePoint, mesh->vertex_count);
    mesh->welds = ARENA_NEW(arena, uint32_t, mesh->vertex_count);
    if (!mesh->blocks || !mesh->points || !mesh->welds || !fill_blocks(mesh))
        return false;
    fill_points(mesh);
    for (int axis = 3; axis < SURFACE_AXES; axis++)
        scale_skin_axis(mesh, axis);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!is_measurable(mesh->points[i].v, SURFACE_AXES))
            return false;
    return mesh->size > LEAST_SIZE && weld(mesh, arena);
}
