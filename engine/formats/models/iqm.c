/* Inter-Quake Models, versions 1 and 2. They differ in that version 1 leaves out the w of each quaternion. */
#include "engine/formats/models/iqm_vertices.h"

enum { MAGIC_SIZE = 16, MESH_SIZE = 24, TRIANGLE_SIZE = 12, ANIMATION_SIZE = 20, BOUNDS_SIZE = 32 };
enum { CHANNELS = 10, W_CHANNEL = 6, ANIMATION_LOOPS = 1 };

typedef struct {
    uint32_t count;
    Bytes bytes;
} Table;

typedef struct {
    Bytes file;
    bool has_w;
    Table text, meshes, arrays, triangles, joints, poses, animations, frames;
    uint32_t bounds_offset;
    const char *names; /* a lasting copy of the text */
    JointPose *bind_pose;

    SkeletalDraft draft;
    Skeletal *model;
    Arena *arena, scratch;
    Error *error;
} IqmLoad;

bool iqm_recognise(Bytes file)
{
    Reader in = reader_over(file);
    return reader_match(&in, "INTERQUAKEMODEL");
}

/* `in` stands at the table's offset. */
static bool find_table(IqmLoad *load, Reader *in, uint32_t count, size_t item_size, const char *what, Table *table)
{
    const uint32_t offset = reader_u32(in);
    table->count = count;
    return count == 0 || bytes_slice(load->file, offset, count, item_size, &table->bytes) ||
           error_set(load->error, ERROR_FORMAT, "is cut off, or has a bad offset or count for its %s", what);
}

static bool read_table(IqmLoad *load, Reader *in, size_t item_size, const char *what, Table *table)
{
    return find_table(load, in, reader_u32(in), item_size, what, table);
}

static bool read_header(IqmLoad *load)
{
    enum { HEADER_SIZE = 124 };
    if (!iqm_recognise(load->file))
        return error_set(load->error, ERROR_FORMAT, "not an IQM file");
    Reader in = reader_over(load->file);
    reader_skip(&in, MAGIC_SIZE);
    const uint32_t version = reader_u32(&in), size = reader_u32(&in);
    reader_skip(&in, 4); /* flags */
    if (load->file.size < HEADER_SIZE || load->file.size < size)
        return error_set(load->error, ERROR_FORMAT, "is cut off after %zu bytes", load->file.size);
    if (version != 1 && version != 2)
        return error_set(load->error, ERROR_UNSUPPORTED, "has IQM version %u, not 1 or 2", version);
    load->has_w = version == 2;
    const size_t channels_size = sizeof(float) * (CHANNELS - !load->has_w);

    if (!read_table(load, &in, 1, "text", &load->text) || !read_table(load, &in, MESH_SIZE, "meshes", &load->meshes))
        return false;
    const uint32_t array_count = reader_u32(&in);
    load->model->vertex_count = reader_u32(&in);
    if (!find_table(load, &in, array_count, IQM_VERTEX_ARRAY_SIZE, "vertex arrays", &load->arrays) ||
        !read_table(load, &in, TRIANGLE_SIZE, "triangles", &load->triangles))
        return false;
    reader_skip(&in, 4); /* the triangles' neighbours */
    if (!read_table(load, &in, 8 + channels_size, "joints", &load->joints) ||
        !read_table(load, &in, 8 + 2 * channels_size, "poses", &load->poses) ||
        !read_table(load, &in, ANIMATION_SIZE, "animations", &load->animations))
        return false;
    const uint32_t frame_count = reader_u32(&in), frame_channels = reader_u32(&in);
    if (!find_table(load, &in, frame_count, 2 * (size_t)frame_channels, "frames", &load->frames))
        return false;
    load->bounds_offset = reader_u32(&in);

    char *names = arena_alloc(load->arena, (size_t)load->text.count + 1, 1);
    if (names && load->text.count)
        memcpy(names, load->text.bytes.data, load->text.count);
    load->names = names;
    return names || error_out_of_memory(load->error);
}

static bool read_name(IqmLoad *load, Reader *in, const char **name)
{
    const uint32_t offset = reader_u32(in);
    if (offset > load->text.count)
        return error_set(load->error, ERROR_FORMAT, "a name has offset %u, past the end of the text", offset);
    *name = load->names + offset;
    return true;
}

static bool read_meshes(IqmLoad *load)
{
    Skeletal *model = load->model;
    model->triangle_count = load->triangles.count;
    model->mesh_count = load->meshes.count ? load->meshes.count : 1;
    SkeletalMesh *meshes = ARENA_NEW(load->arena, SkeletalMesh, model->mesh_count);
    uint32_t *indices = ARENA_NEW(load->arena, uint32_t, 3 * (size_t)model->triangle_count);
    if (!meshes || !indices)
        return error_out_of_memory(load->error);
    meshes[0] = (SkeletalMesh){"", 0, model->triangle_count};
    Reader in = reader_over(load->meshes.bytes);
    for (uint32_t i = 0; i < load->meshes.count; i++) {
        reader_skip(&in, 4); /* its own name */
        if (!read_name(load, &in, &meshes[i].material))
            return false;
        reader_skip(&in, 8); /* its vertices, which the triangles give too */
        meshes[i].first_triangle = reader_u32(&in);
        meshes[i].triangle_count = reader_u32(&in);
    }
    in = reader_over(load->triangles.bytes);
    for (size_t i = 0; i < 3 * (size_t)model->triangle_count; i++)
        indices[i] = reader_u32(&in);
    model->meshes = meshes;
    model->indices = indices;
    return true;
}

static void read_channels(const IqmLoad *load, Reader *in, float channels[CHANNELS])
{
    for (int i = 0; i < CHANNELS; i++)
        channels[i] = i == W_CHANNEL && !load->has_w ? 0 : reader_f32(in);
}

static bool make_pose(const IqmLoad *load, const float from[CHANNELS], JointPose *pose)
{
    *pose = (JointPose){{from[3], from[4], from[5], from[6]}, {from[0], from[1], from[2]}, {from[7], from[8], from[9]}};
    if (!load->has_w)
        skeletal_restore_w(pose->rotation);
    return skeletal_settle_pose(pose);
}

static bool read_joints(IqmLoad *load)
{
    Skeletal *model = load->model;
    const uint32_t count = model->joint_count = load->joints.count ? load->joints.count : 1;
    if (!skeletal_check_counts(count, load->frames.count, load->error))
        return false;
    const char **names = ARENA_NEW(load->arena, const char *, count);
    int32_t *parents = ARENA_NEW(load->arena, int32_t, count);
    JointMatrix *binds = ARENA_NEW(&load->scratch, JointMatrix, count);
    load->bind_pose = ARENA_NEW(load->arena, JointPose, count);
    if (!names || !parents || !binds || !load->bind_pose)
        return error_out_of_memory(load->error);
    names[0] = "";
    parents[0] = -1;
    load->bind_pose[0] = joint_at_rest();

    Reader in = reader_over(load->joints.bytes);
    for (uint32_t i = 0; i < load->joints.count; i++) {
        if (!read_name(load, &in, &names[i]))
            return false;
        parents[i] = int_max(reader_i32(&in), -1);
        float channels[CHANNELS];
        read_channels(load, &in, channels);
        if (!skeletal_check_parent(i, parents[i], load->error))
            return false;
        if (!make_pose(load, channels, &load->bind_pose[i]))
            return error_set(load->error, ERROR_FORMAT, "joint %u has a number that is out of range", i);
    }
    model->joint_names = names;
    model->parents = parents;
    skeletal_chain_joints(model, load->bind_pose, binds);
    load->draft.binds = binds;
    return true;
}

/* A frame holds a 16-bit step for each channel that moves, joint by joint. */
static bool read_frame(IqmLoad *load, Reader *steps, uint32_t frame, JointPose *poses)
{
    Reader in = reader_over(load->poses.bytes);
    for (uint32_t joint = 0; joint < load->poses.count; joint++) {
        if (int_max(reader_i32(&in), -1) != load->model->parents[joint])
            return error_set(load->error, ERROR_FORMAT, "joint %u has another parent in the animations", joint);
        uint32_t moving = reader_u32(&in);
        float channels[CHANNELS], scales[CHANNELS];
        read_channels(load, &in, channels);
        read_channels(load, &in, scales);
        for (int i = 0; i < CHANNELS; i++) {
            if (i == W_CHANNEL && !load->has_w)
                continue;
            if (moving & 1)
                channels[i] += scales[i] * (float)reader_u16(steps);
            moving >>= 1;
        }
        if (steps->failed)
            return error_set(load->error, ERROR_FORMAT, "its joints move in more channels than its frames hold");
        if (!make_pose(load, channels, &poses[joint]))
            return error_set(load->error, ERROR_FORMAT, "joint %u is out of range in frame %u", joint, frame);
    }
    return true;
}

static bool read_bounds(IqmLoad *load)
{
    SkeletalDraft *draft = &load->draft;
    Bytes bytes;
    if (!bytes_slice(load->file, load->bounds_offset, load->frames.count, BOUNDS_SIZE, &bytes))
        return error_set(load->error, ERROR_FORMAT, "is cut off, or has a bad offset for its bounds");
    draft->pose_bounds = ARENA_NEW(load->arena, Box, load->frames.count);
    draft->pose_radii = ARENA_NEW(load->arena, float, load->frames.count);
    if (!draft->pose_bounds || !draft->pose_radii)
        return error_out_of_memory(load->error);
    Reader in = reader_over(bytes);
    for (uint32_t i = 0; i < load->frames.count; i++) {
        draft->pose_bounds[i].mins = reader_vec3(&in);
        draft->pose_bounds[i].maxs = reader_vec3(&in);
        reader_skip(&in, 4); /* the radius about the upright axis */
        draft->pose_radii[i] = reader_f32(&in);
    }
    return true;
}

static bool read_frames(IqmLoad *load)
{
    Skeletal *model = load->model;
    if (load->frames.count == 0 || load->joints.count == 0 || load->poses.count == 0) {
        load->animations.count = 0;
        load->draft.poses = load->bind_pose;
        model->pose_count = 1;
        return true;
    }
    if (load->poses.count != model->joint_count)
        return error_set(load->error, ERROR_MISMATCH, "has %u joints, but animates %u", model->joint_count,
                         load->poses.count);
    model->pose_count = load->frames.count;
    load->draft.poses = ARENA_NEW(load->arena, JointPose, (size_t)model->pose_count * model->joint_count);
    if (!load->draft.poses)
        return error_out_of_memory(load->error);
    Reader steps = reader_over(load->frames.bytes);
    for (uint32_t frame = 0; frame < model->pose_count; frame++)
        if (!read_frame(load, &steps, frame, load->draft.poses + (size_t)frame * model->joint_count))
            return false;
    return load->bounds_offset == 0 || read_bounds(load);
}

static bool read_animations(IqmLoad *load)
{
    Skeletal *model = load->model;
    model->animation_count = load->animations.count ? load->animations.count : 1;
    SkeletalAnimation *animations = ARENA_NEW(load->arena, SkeletalAnimation, model->animation_count);
    if (!animations)
        return error_out_of_memory(load->error);
    animations[0] = (SkeletalAnimation){"", 0, model->pose_count, SKELETAL_USUAL_RATE, true};
    Reader in = reader_over(load->animations.bytes);
    for (uint32_t i = 0; i < load->animations.count; i++) {
        SkeletalAnimation *animation = &animations[i];
        if (!read_name(load, &in, &animation->name))
            return false;
        animation->first_pose = reader_u32(&in);
        animation->pose_count = reader_u32(&in);
        const float rate = reader_f32(&in);
        animation->rate = rate > 1e-6f && rate < 1e6f ? rate : SKELETAL_USUAL_RATE;
        animation->loops = reader_u32(&in) & ANIMATION_LOOPS;
        if (animation->pose_count == 0)
            *animation = (SkeletalAnimation){animation->name, 0, 1, animation->rate};
        if ((uint64_t)animation->first_pose + animation->pose_count > model->pose_count)
            return error_set(load->error, ERROR_FORMAT, "animation %u has frames past the last of %u", i,
                             model->pose_count);
    }
    model->animations = animations;
    return true;
}

bool iqm_parse(Bytes file, Arena *arena, Skeletal *skeletal, Error *error)
{
    *skeletal = (Skeletal){0};
    IqmLoad load = {file, .draft = {skeletal}, .model = skeletal, .arena = arena, .error = error};
    const bool parsed = read_header(&load) && read_meshes(&load) && read_joints(&load) &&
                        iqm_read_vertices(file, load.arrays.bytes, load.joints.count > 0, &load.draft, arena, error) &&
                        read_frames(&load) && read_animations(&load) &&
                        skeletal_finish(&load.draft, arena, &load.scratch, error);
    arena_free(&load.scratch);
    return parsed;
}
