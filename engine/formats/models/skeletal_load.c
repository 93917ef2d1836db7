#include "engine/formats/models/skeletal_load.h"

#include <stdlib.h>

static const float largest_number = 1e7f;

bool skeletal_check_counts(uint32_t joint_count, uint32_t pose_count, Error *error)
{
    if (joint_count > SKELETAL_MAX_JOINTS)
        return error_set(error, ERROR_LIMIT, "has %u joints, and the most is %d", joint_count, SKELETAL_MAX_JOINTS);
    if ((uint64_t)joint_count * pose_count > SKELETAL_MAX_JOINT_POSES)
        return error_set(error, ERROR_LIMIT, "has %u frames of %u joints, and their product may be at most %d",
                         pose_count, joint_count, SKELETAL_MAX_JOINT_POSES);
    return true;
}

bool skeletal_check_parent(uint32_t joint, int32_t parent, Error *error)
{
    return parent < (int32_t)joint ||
           error_set(error, ERROR_FORMAT, "joint %u has parent %d, which does not come before it", joint, parent);
}

void skeletal_restore_w(float rotation[4])
{
    const Vec3 axis = vec3(rotation[0], rotation[1], rotation[2]);
    rotation[3] = -sqrtf(float_max(1 - vec3_dot(axis, axis), 0));
}

static bool is_modest(Vec3 point)
{
    return vec3_length(point) < largest_number;
}

bool skeletal_settle_pose(JointPose *pose)
{
    float turn = 0, rest = 0;
    for (int i = 0; i < 4; i++) {
        turn += pose->rotation[i] * pose->rotation[i];
        rest += fabsf(pose->translation[i]) + fabsf(pose->scale[i]);
    }
    for (int i = 0; i < 4; i++)
        pose->rotation[i] = turn > 1e-12f ? pose->rotation[i] / sqrtf(turn) : (float)(i == 3);
    return turn + rest < largest_number;
}

void skeletal_add_weight(SkeletalVertex *vertex, uint16_t joint, float weight)
{
    for (int i = SKELETAL_WEIGHTS - 1; i >= 0 && weight > vertex->weights[i]; i--) {
        if (i + 1 < SKELETAL_WEIGHTS) {
            vertex->joints[i + 1] = vertex->joints[i];
            vertex->weights[i + 1] = vertex->weights[i];
        }
        vertex->joints[i] = joint;
        vertex->weights[i] = weight;
    }
}

void skeletal_chain_joints(const Skeletal *model, const JointPose *poses, JointMatrix *joints)
{
    for (uint32_t i = 0; i < model->joint_count; i++) {
        const JointMatrix local = joint_matrix(&poses[i]);
        joints[i] = model->parents[i] < 0 ? local : joint_multiply(&joints[model->parents[i]], &local);
    }
}

static bool check_mesh(const Skeletal *model, Error *error)
{
    uint64_t drawn = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        drawn += model->meshes[i].triangle_count;
        if ((uint64_t)model->meshes[i].first_triangle + model->meshes[i].triangle_count > model->triangle_count ||
            drawn > model->triangle_count)
            return error_set(error, ERROR_FORMAT, "mesh %u has triangles past the end of the list", i);
    }
    if (drawn == 0)
        return error_set(error, ERROR_FORMAT, "has no triangles");
    for (size_t i = 0; i < 3 * (size_t)model->triangle_count; i++)
        if (model->indices[i] >= model->vertex_count)
            return error_set(error, ERROR_FORMAT, "triangle %zu names vertex %u, of %u", i / 3, model->indices[i],
                             model->vertex_count);
    return true;
}

static bool settle_vertices(SkeletalDraft *draft, Error *error)
{
    for (uint32_t i = 0; i < draft->model->vertex_count; i++) {
        SkeletalVertex *vertex = &draft->vertices[i];
        if (vertex->weights[0] < 1e-12f)
            vertex->weights[0] = 1;
        float total = 0;
        for (int k = 0; k < SKELETAL_WEIGHTS; k++)
            total += vertex->weights[k];
        for (int k = 0; k < SKELETAL_WEIGHTS; k++)
            vertex->weights[k] /= total;
        if (!is_modest(vertex->position) || !is_modest(vec3(vertex->s, vertex->t, 0)) || !isfinite(total))
            return error_set(error, ERROR_FORMAT, "vertex %u has a number that is out of range", i);
    }
    return true;
}

typedef struct {
    Vec3 position;
    uint32_t vertex;
} Place;

static int compare_places(const void *left, const void *right)
{
    const Place *a = left, *b = right;
    for (int axis = 0; axis < 3; axis++)
        if (a->position.v[axis] != b->position.v[axis])
            return a->position.v[axis] < b->position.v[axis] ? -1 : 1;
    return 0;
}

/* Vertices at one place share a normal, so that the skin's seams do not show in the light. */
static bool sum_normals(SkeletalDraft *draft, Arena *scratch)
{
    const Skeletal *model = draft->model;
    SkeletalVertex *vertices = draft->vertices;
    Place *places = ARENA_NEW(scratch, Place, model->vertex_count);
    if (!places)
        return false;
    for (const uint32_t *corners = model->indices; corners < model->indices + 3 * (size_t)model->triangle_count;
         corners += 3) {
        const Vec3 first = vertices[corners[0]].position;
        const Vec3 area =
            vec3_cross(vec3_sub(vertices[corners[2]].position, first), vec3_sub(vertices[corners[1]].position, first));
        for (int i = 0; i < 3; i++)
            vertices[corners[i]].normal = vec3_add(vertices[corners[i]].normal, area);
    }
    for (uint32_t i = 0; i < model->vertex_count; i++)
        places[i] = (Place){vertices[i].position, i};
    qsort(places, model->vertex_count, sizeof *places, compare_places);
    for (uint32_t first = 0, end = 0; first < model->vertex_count;) {
        Vec3 sum = {0};
        while (end < model->vertex_count && compare_places(&places[first], &places[end]) == 0)
            sum = vec3_add(sum, vertices[places[end++].vertex].normal);
        while (first < end)
            vertices[places[first++].vertex].normal = sum;
    }
    return true;
}

/* A joint that is scaled to nothing has no inverse, and gets the matrix that changes nothing. */
static JointMatrix invert(const JointMatrix *matrix)
{
    const Vec3 axes[3] = {joint_column(matrix, 0), joint_column(matrix, 1), joint_column(matrix, 2)};
    const float volume = vec3_dot(axes[0], vec3_cross(axes[1], axes[2]));
    JointMatrix inverse;
    for (int i = 0; i < 3; i++) {
        const Vec3 row = vec3_scale(vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), 1 / volume);
        memcpy(inverse.rows[i], row.v, sizeof row.v);
        inverse.rows[i][3] = -vec3_dot(row, joint_column(matrix, 3));
        if (!is_modest(row) || !isfinite(inverse.rows[i][3]))
            return (JointMatrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    }
    return inverse;
}

/* A skinned vertex lies between the places that its joints take it to. So the boxes around what each joint moves,
 * once moved, hold the model. False if a joint flies out of range. */
static bool bound_pose(const Skeletal *model, const JointMatrix *joints, const Box *reaches, Box *bounds)
{
    *bounds = box_empty();
    for (uint32_t i = 0; i < model->joint_count; i++) {
        for (int column = 0; column < 4; column++)
            if (!is_modest(joint_column(&joints[i], column)))
                return false;
        if (reaches[i].mins.x > reaches[i].maxs.x)
            continue;
        const JointMatrix move = joint_multiply(&joints[i], &model->inverse_binds[i]);
        const Vec3 centre = box_centre(reaches[i]), half = vec3_sub(reaches[i].maxs, centre);
        Vec3 spread = {0};
        for (int row = 0; row < 3; row++)
            for (int axis = 0; axis < 3; axis++)
                spread.v[row] += fabsf(move.rows[row][axis]) * half.v[axis];
        const Box moved = box_move((Box){vec3_scale(spread, -1), spread}, joint_move(&move, centre));
        if (!is_modest(moved.mins) || !is_modest(moved.maxs))
            return false;
        *bounds = box_union(*bounds, moved);
    }
    return true;
}

static bool is_usable(Box bounds)
{
    const Vec3 size = vec3_sub(bounds.maxs, bounds.mins);
    return is_modest(bounds.mins) && is_modest(bounds.maxs) && size.x >= 0 && size.y >= 0 && size.z >= 0 &&
           size.x + size.y + size.z > 0;
}

static bool bound_poses(SkeletalDraft *draft, Arena *arena, Arena *scratch, Error *error)
{
    Skeletal *model = draft->model;
    Box *reaches = ARENA_NEW(scratch, Box, model->joint_count);
    JointMatrix *joints = ARENA_NEW(scratch, JointMatrix, model->joint_count);
    Box *bounds = draft->pose_bounds ? draft->pose_bounds : ARENA_NEW(arena, Box, model->pose_count);
    float *radii = draft->pose_radii ? draft->pose_radii : ARENA_NEW(arena, float, model->pose_count);
    if (!reaches || !joints || !bounds || !radii)
        return error_out_of_memory(error);
    for (uint32_t i = 0; i < model->joint_count; i++)
        reaches[i] = box_empty();
    for (const SkeletalVertex *vertex = model->vertices; vertex < model->vertices + model->vertex_count; vertex++)
        for (int k = 0; k < SKELETAL_WEIGHTS && vertex->weights[k] > 0; k++)
            reaches[vertex->joints[k]] = box_add_point(reaches[vertex->joints[k]], vertex->position);

    model->bounds = box_empty();
    for (uint32_t pose = 0; pose < model->pose_count; pose++) {
        Box loose;
        skeletal_chain_joints(model, model->poses + (size_t)pose * model->joint_count, joints);
        if (!bound_pose(model, joints, reaches, &loose))
            return error_set(error, ERROR_FORMAT, "frame %u puts a joint out of range", pose);
        if (!is_usable(bounds[pose])) {
            bounds[pose] = loose;
            radii[pose] = 0;
        }
        const float to_corner = vec3_length(box_reach(bounds[pose]));
        radii[pose] = radii[pose] > 0 && radii[pose] < to_corner ? radii[pose] : to_corner;
        model->bounds = box_union(model->bounds, bounds[pose]);
        model->radius = float_max(model->radius, radii[pose]);
    }
    model->pose_bounds = bounds;
    model->pose_radii = radii;
    return true;
}

static bool add_plain_look(Skeletal *model, Arena *arena)
{
    static const uint8_t grey[4] = {160, 160, 160, 255};
    static const Cycle only_skin = {0, 1};
    Replacement *materials = ARENA_NEW(arena, Replacement, model->mesh_count);
    for (uint32_t i = 0; materials && i < model->mesh_count; i++)
        materials[i].colour = (Image){1, 1, IMAGE_RGBA, grey};
    model->materials = materials;
    model->skins = &only_skin;
    model->skin_count = model->look_count = 1;
    return materials != NULL;
}

bool skeletal_finish(SkeletalDraft *draft, Arena *arena, Arena *scratch, Error *error)
{
    Skeletal *model = draft->model;
    model->vertices = draft->vertices;
    model->poses = draft->poses;
    if (!check_mesh(model, error) || !settle_vertices(draft, error))
        return false;
    JointMatrix *inverse_binds = ARENA_NEW(arena, JointMatrix, model->joint_count);
    if (!inverse_binds || !add_plain_look(model, arena) || (!draft->has_normals && !sum_normals(draft, scratch)))
        return error_out_of_memory(error);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        const Vec3 normal = vec3_normalize(draft->vertices[i].normal);
        draft->vertices[i].normal = fabsf(vec3_length(normal) - 1) < 0.5f ? normal : vec3(0, 0, 1);
    }
    for (uint32_t i = 0; i < model->joint_count; i++)
        inverse_binds[i] = invert(&draft->binds[i]);
    model->inverse_binds = inverse_binds;
    model->frames = model->animations;
    model->frame_count = model->animation_count;
    return bound_poses(draft, arena, scratch, error);
}
