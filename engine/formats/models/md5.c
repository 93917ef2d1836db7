/* A .md5mesh file. Its joints stand in the model's space, and its vertices are sums of offsets from them. */
#include "engine/formats/models/md5_text.h"

#include "engine/base/array.h"

enum { MOST_WEIGHTS_A_VERTEX = 64, RECOGNISED_WITHIN = 1024 };

typedef struct {
    uint32_t first, count;
} WeightRun;

typedef struct {
    uint16_t joint;
    float share;
    Vec3 position; /* in the model's space */
} Weight;

typedef struct {
    Md5Text text;
    SkeletalDraft draft;
    JointPose *bind_pose; /* in the model's space, not the parents' */
    ARRAY(SkeletalVertex) vertices;
    ARRAY(uint32_t) indices;
    Arena *arena, scratch;
} Md5Load;

bool md5_recognise(Bytes mesh)
{
    Arena scratch = {0};
    Error error;
    const Md5Text text = md5_text_open((Bytes){mesh.data, size_min(mesh.size, RECOGNISED_WITHIN)}, &scratch, &error);
    Md5Text again = {text.start, text.start, text.end};
    const bool recognised = md5_text_match(&again, "MD5Version");
    arena_free(&scratch);
    return recognised;
}

static bool has_room(Md5Load *load, bool allocated)
{
    if (!allocated)
        md5_text_fail(&load->text, ERROR_MEMORY, "out of memory");
    return allocated && !load->text.failed;
}

static bool read_joints(Md5Load *load)
{
    Md5Text *text = &load->text;
    Skeletal *model = load->draft.model;
    const uint32_t count = model->joint_count = md5_text_count(text, "numJoints");
    model->mesh_count = md5_text_count(text, "numMeshes");
    if (count == 0)
        md5_text_fail(text, ERROR_FORMAT, "has no joints");
    if (text->failed || !skeletal_check_counts(count, 1, text->error))
        return false;
    const char **names = ARENA_NEW(load->arena, const char *, count);
    int32_t *parents = ARENA_NEW(load->arena, int32_t, count);
    JointMatrix *binds = ARENA_NEW(&load->scratch, JointMatrix, count);
    load->bind_pose = ARENA_NEW(&load->scratch, JointPose, count);
    if (!has_room(load, names && parents && binds && load->bind_pose))
        return false;

    md5_text_expect(text, "joints");
    md5_text_expect(text, "{");
    for (uint32_t i = 0; i < count; i++) {
        names[i] = md5_text_name(text, load->arena);
        parents[i] = md5_text_index(text, "parent", -1, i);
        load->bind_pose[i] = md5_text_pose(text);
        skeletal_restore_w(load->bind_pose[i].rotation);
        if (!skeletal_settle_pose(&load->bind_pose[i]))
            md5_text_fail(text, ERROR_FORMAT, "joint %u is out of range", i);
        binds[i] = joint_matrix(&load->bind_pose[i]);
    }
    md5_text_expect(text, "}");
    model->joint_names = names;
    model->parents = parents;
    load->draft.binds = binds;
    return !text->failed;
}

static void read_triangles(Md5Load *load, uint32_t first_vertex, uint32_t vertex_count, SkeletalMesh *mesh)
{
    Md5Text *text = &load->text;
    mesh->first_triangle = (uint32_t)(load->indices.count / 3);
    mesh->triangle_count = md5_text_count(text, "numtris");
    if (!has_room(load, array_extend(&load->indices, load->indices.count + 3 * (size_t)mesh->triangle_count)))
        return;
    for (uint32_t i = 0; i < mesh->triangle_count && !text->failed; i++) {
        md5_text_expect(text, "tri");
        const size_t triangle = mesh->first_triangle + md5_text_index(text, "triangle", 0, mesh->triangle_count);
        for (int corner = 0; corner < 3; corner++)
            load->indices.items[3 * triangle + corner] = first_vertex + md5_text_index(text, "vertex", 0, vertex_count);
    }
}

static void read_weights(Md5Load *load, const WeightRun *runs, uint32_t first_vertex, uint32_t vertex_count)
{
    Md5Text *text = &load->text;
    const uint32_t count = md5_text_count(text, "numweights");
    Weight *weights = ARENA_NEW(&load->scratch, Weight, count);
    if (!has_room(load, weights != NULL))
        return;
    for (uint32_t i = 0; i < count && !text->failed; i++) {
        md5_text_expect(text, "weight");
        Weight *weight = &weights[md5_text_index(text, "weight", 0, count)];
        weight->joint = (uint16_t)md5_text_index(text, "joint", 0, load->draft.model->joint_count);
        weight->share = md5_text_number(text);
        md5_text_numbers(text, weight->position.v, 3);
        weight->position = joint_move(&load->draft.binds[weight->joint], weight->position);
    }
    for (uint32_t i = 0; i < vertex_count && !text->failed; i++) {
        SkeletalVertex *vertex = &load->vertices.items[first_vertex + i];
        if (runs[i].first + runs[i].count > count)
            md5_text_fail(text, ERROR_FORMAT, "vertex %u has weights past the last of %u", i, count);
        for (uint32_t k = 0; k < runs[i].count && !text->failed; k++) {
            const Weight *weight = &weights[runs[i].first + k];
            vertex->position = vec3_add_scaled(vertex->position, weight->position, weight->share);
            skeletal_add_weight(vertex, weight->joint, weight->share);
        }
    }
}

static void read_mesh(Md5Load *load, SkeletalMesh *mesh)
{
    Md5Text *text = &load->text;
    md5_text_expect(text, "mesh");
    md5_text_expect(text, "{");
    if (md5_text_match(text, "name"))
        md5_text_name(text, &load->scratch);
    mesh->material = md5_text_match(text, "shader") ? md5_text_name(text, load->arena) : "";

    const uint32_t first = (uint32_t)load->vertices.count, count = md5_text_count(text, "numverts");
    WeightRun *runs = ARENA_NEW(&load->scratch, WeightRun, count);
    if (!has_room(load, runs && array_extend(&load->vertices, (size_t)first + count)))
        return;
    for (uint32_t i = 0; i < count && !text->failed; i++) {
        md5_text_expect(text, "vert");
        const int32_t index = md5_text_index(text, "vertex", 0, count);
        float texcoord[2];
        md5_text_numbers(text, texcoord, 2);
        load->vertices.items[first + index] = (SkeletalVertex){.s = texcoord[0], .t = texcoord[1]};
        runs[index].first = (uint32_t)md5_text_index(text, "first weight", 0, INT32_MAX);
        runs[index].count = (uint32_t)md5_text_index(text, "weight count", 0, MOST_WEIGHTS_A_VERTEX + 1);
    }
    read_triangles(load, first, count, mesh);
    read_weights(load, runs, first, count);
    md5_text_expect(text, "}");
}

static bool read_meshes(Md5Load *load)
{
    Skeletal *model = load->draft.model;
    SkeletalMesh *meshes = ARENA_NEW(load->arena, SkeletalMesh, model->mesh_count);
    for (uint32_t i = 0; has_room(load, meshes != NULL) && i < model->mesh_count; i++)
        read_mesh(load, &meshes[i]);
    model->meshes = meshes;
    model->vertex_count = (uint32_t)load->vertices.count;
    model->triangle_count = (uint32_t)(load->indices.count / 3);
    model->indices = arena_copy(load->arena, load->indices.items, load->indices.count * sizeof(uint32_t));
    load->draft.vertices = arena_copy(load->arena, load->vertices.items, load->vertices.count * sizeof(SkeletalVertex));
    return has_room(load, model->indices && load->draft.vertices);
}

static JointPose relative_pose(const JointPose *pose, const JointPose *parent)
{
    const Vec3 undo = vec3(-parent->rotation[0], -parent->rotation[1], -parent->rotation[2]);
    const Vec3 axis = vec3(pose->rotation[0], pose->rotation[1], pose->rotation[2]);
    const float undo_w = parent->rotation[3], w = pose->rotation[3];
    const Vec3 turn = vec3_add_scaled(vec3_add_scaled(vec3_cross(undo, axis), axis, undo_w), undo, w);

    Vec3 offset;
    for (int i = 0; i < 3; i++)
        offset.v[i] = pose->translation[i] - parent->translation[i];
    const JointMatrix unturn = joint_matrix(&(JointPose){{undo.x, undo.y, undo.z, undo_w}, {0}, {1, 1, 1}});
    offset = joint_turn(&unturn, offset);
    return (JointPose){
        {turn.x, turn.y, turn.z, undo_w * w - vec3_dot(undo, axis)}, {offset.x, offset.y, offset.z}, {1, 1, 1}};
}

static bool stand_in_bind_pose(Md5Load *load)
{
    static const SkeletalAnimation still = {"", 0, 1, SKELETAL_USUAL_RATE, true};
    Skeletal *model = load->draft.model;
    JointPose *poses = load->draft.poses = ARENA_NEW(load->arena, JointPose, model->joint_count);
    for (uint32_t i = 0; poses && i < model->joint_count; i++)
        poses[i] = model->parents[i] < 0 ? load->bind_pose[i]
                                         : relative_pose(&load->bind_pose[i], &load->bind_pose[model->parents[i]]);
    model->pose_count = 1;
    model->animations = &still;
    return has_room(load, poses != NULL);
}

bool md5_parse(Bytes mesh, Bytes animation, const char *animation_name, Arena *arena, Skeletal *skeletal, Error *error)
{
    *skeletal = (Skeletal){.animation_count = 1};
    Md5Load load = {.draft = {skeletal}, .arena = arena};
    load.text = md5_text_open(mesh, &load.scratch, error);
    bool parsed = read_joints(&load) && read_meshes(&load);
    if (parsed && animation.data)
        parsed = md5_read_animation(animation, &load.draft, arena, &load.scratch, error) ||
                 error_in(error, "%s", animation_name);
    else if (parsed)
        parsed = stand_in_bind_pose(&load);
    parsed = parsed && skeletal_finish(&load.draft, arena, &load.scratch, error);
    array_free(&load.vertices);
    array_free(&load.indices);
    arena_free(&load.scratch);
    return parsed;
}
