#include "tests/formats/models/iqm_builder.h"

#include "engine/base/text.h"
#include "tests/formats/built_file.h"
#include "tests/support/test.h"

enum { HEADER_SIZE = 124, CHANNELS = 10, W_CHANNEL = 6, RING_VERTICES = IQM_TUBE_SIDES + 1 };
enum { POSITIONS, TEXCOORDS, NORMALS, JOINTS = 4, WEIGHTS };

static SkeletalVertex tube_vertex(float around, float up, uint32_t joint_count)
{
    const Vec3 normal = vec3(cosf(radians(360 * around)), sinf(radians(360 * around)), 0);
    SkeletalVertex vertex = {vec3_add_scaled(vec3(0, 0, IQM_TUBE_LENGTH * up), normal, IQM_TUBE_RADIUS), normal, around,
                             1 - up};
    static const float weights[SKELETAL_WEIGHTS] = {0.4f, 0.2f, 0.2f, 0.2f};
    static const int offsets[SKELETAL_WEIGHTS] = {0, -1, 1, -2};
    const int last = int_max((int)joint_count - 1, 0), nearest = int_min((int)(up * (float)joint_count), last);
    for (int i = 0; i < SKELETAL_WEIGHTS; i++) {
        vertex.joints[i] = (uint16_t)int_clamp(nearest + offsets[i], 0, last);
        vertex.weights[i] = weights[i];
    }
    return vertex;
}

static void add_tube_joints(IqmBuilder *tube, Arena *arena)
{
    for (uint32_t joint = 0; joint < tube->joint_count; joint++) {
        char name[32];
        text_format(name, sizeof name, "joint%u", joint);
        JointPose pose = joint_at_rest();
        pose.translation[2] = joint ? IQM_TUBE_LENGTH / (float)tube->joint_count : 0;
        tube->joints[joint] = (BuiltJoint){arena_copy_text(arena, name), (int32_t)joint - 1, pose};
        for (uint32_t i = 0; i < tube->pose_count; i++) {
            const float half_turn =
                i ? radians(45) * (float)i / (float)((tube->pose_count - 1) * tube->joint_count) : 0;
            pose.rotation[1] = sinf(half_turn);
            pose.rotation[3] = cosf(half_turn);
            tube->poses[i * tube->joint_count + joint] = pose;
        }
    }
}

IqmBuilder iqm_builder_tube(uint32_t joint_count, uint32_t triangle_count, uint32_t pose_count, Arena *arena)
{
    const uint32_t bands = (uint32_t)size_max(1, triangle_count / (2 * IQM_TUBE_SIDES));
    IqmBuilder tube = {.version = 2,
                       .vertex_count = (bands + 1) * RING_VERTICES,
                       .triangle_count = bands * 2 * IQM_TUBE_SIDES,
                       .mesh_count = 1,
                       .joint_count = joint_count,
                       .pose_count = pose_count,
                       .animation_count = pose_count > 0};
    tube.vertices = ARENA_NEW(arena, SkeletalVertex, tube.vertex_count);
    tube.indices = ARENA_NEW(arena, uint32_t, 3 * tube.triangle_count);
    tube.meshes = arena_copy(arena, &(SkeletalMesh){"tube", 0, tube.triangle_count}, sizeof(SkeletalMesh));
    tube.joints = ARENA_NEW(arena, BuiltJoint, joint_count);
    tube.poses = ARENA_NEW(arena, JointPose, joint_count * pose_count);
    tube.animations =
        arena_copy(arena, &(SkeletalAnimation){"bend", 0, pose_count, 10, true}, sizeof(SkeletalAnimation));
    uint32_t *indices = tube.indices;
    for (uint32_t i = 0; i < tube.vertex_count; i++) {
        const uint32_t ring = i / RING_VERTICES, side = i % RING_VERTICES, above = i + RING_VERTICES;
        tube.vertices[i] = tube_vertex((float)side / IQM_TUBE_SIDES, (float)ring / (float)bands, joint_count);
        if (ring < bands && side < IQM_TUBE_SIDES) {
            memcpy(indices, (uint32_t[]){i, above, above + 1, i, above + 1, i + 1}, 6 * sizeof *indices);
            indices += 6;
        }
    }
    add_tube_joints(&tube, arena);
    return tube;
}

typedef struct {
    const IqmBuilder *model;
    Writer out, text;
} IqmFile;

static void write_name(IqmFile *file, const char *name)
{
    writer_u32(&file->out, (uint32_t)file->text.size);
    writer_text(&file->text, name);
}

/* Fills in a count in the header, and the offset that stands `gap` words after it. */
static void begin_table(IqmFile *file, size_t word, uint32_t count, size_t gap)
{
    writer_zeros(&file->out, (4 - file->out.size % 4) % 4);
    writer_patch_u32(&file->out, 16 + 4 * word, count);
    writer_patch_u32(&file->out, 16 + 4 * (word + gap), count ? (uint32_t)file->out.size : 0);
}

/* With `fraction`, a whole-number format's largest value stands for 1. */
static void write_number(Writer *out, IqmNumber format, double value, bool fraction)
{
    if (format == IQM_DOUBLE) {
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        writer_u32(out, (uint32_t)bits);
        writer_u32(out, (uint32_t)(bits >> 32));
    } else if (format == IQM_FLOAT) {
        writer_f32(out, (float)value);
    } else if (format == IQM_HALF) {
        const int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
        writer_u16(out, (value < 0) << 15 | (((exponent + 14) << 10) + lrint(ldexp(fabs(value), 10 - exponent))));
    } else {
        const int bytes = 1 << (format - IQM_BYTE) / 2, is_signed = (format - IQM_BYTE) % 2 == 0;
        const int64_t whole = llrint(value * (fraction ? ldexp(1, 8 * bytes - is_signed) - 1 : 1));
        for (int i = 0; i < bytes; i++)
            writer_u8(out, (uint32_t)((uint64_t)whole >> 8 * i));
    }
}

static double component(const SkeletalVertex *vertex, uint32_t kind, uint32_t i)
{
    if (kind == POSITIONS || kind == NORMALS)
        return (kind == POSITIONS ? vertex->position : vertex->normal).v[i];
    if (kind == TEXCOORDS)
        return i ? vertex->t : vertex->s;
    return kind == JOINTS ? (float)vertex->joints[i] : vertex->weights[i];
}

static void write_vertices(IqmFile *file)
{
    const IqmBuilder *model = file->model;
    const struct {
        uint32_t kind, width;
        IqmNumber format, usual;
    } arrays[] = {
        {POSITIONS, 3, model->position_format, IQM_FLOAT},
        {TEXCOORDS, 2, model->texcoord_format, IQM_FLOAT},
        {NORMALS, model->without_normals ? 0 : 3, model->normal_format, IQM_FLOAT},
        {JOINTS, model->joint_count ? 4 : 0, model->joint_format, model->joint_count > 256 ? IQM_USHORT : IQM_UBYTE},
        {WEIGHTS, model->joint_count ? 4 : 0, model->weight_format, IQM_UBYTE}};
    Writer table = {0};
    for (size_t a = 0; a < COUNT_OF(arrays); a++) {
        const uint32_t kind = arrays[a].kind, format = arrays[a].format ? arrays[a].format : arrays[a].usual;
        writer_zeros(&file->out, (8 - file->out.size % 8) % 8);
        const uint32_t entry[] = {kind, 0, format - 1, arrays[a].width, (uint32_t)file->out.size};
        for (size_t i = 0; arrays[a].width && i < COUNT_OF(entry); i++)
            writer_u32(&table, entry[i]);
        for (uint32_t vertex = 0; vertex < model->vertex_count; vertex++)
            for (uint32_t i = 0; i < arrays[a].width; i++)
                write_number(&file->out, format, component(&model->vertices[vertex], kind, i),
                             kind != POSITIONS && kind != JOINTS);
    }
    begin_table(file, 7, (uint32_t)table.size / 20, 2);
    writer_patch_u32(&file->out, 16 + 4 * 8, model->vertex_count);
    writer_put(&file->out, table.data, table.size);
    writer_free(&table);
}

static void write_meshes(IqmFile *file)
{
    const IqmBuilder *model = file->model;
    begin_table(file, 5, model->mesh_count, 1);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        write_name(file, "mesh");
        write_name(file, model->meshes[i].material);
        writer_u32(&file->out, 0);
        writer_u32(&file->out, model->vertex_count);
        writer_u32(&file->out, model->meshes[i].first_triangle);
        writer_u32(&file->out, model->meshes[i].triangle_count);
    }
    begin_table(file, 10, model->triangle_count, 1);
    for (uint32_t i = 0; i < 3 * model->triangle_count; i++)
        writer_u32(&file->out, model->indices[i]);
}

/* Version 1 has no w, and takes it to be negative. */
static float channel_of(const IqmBuilder *model, const JointPose *pose, int channel)
{
    channel += model->version == 1 && channel >= W_CHANNEL;
    const float sign = model->version == 1 && pose->rotation[3] > 0 ? -1 : 1;
    return channel < 3   ? pose->translation[channel]
           : channel < 7 ? sign * pose->rotation[channel - 3]
                         : pose->scale[channel - 7];
}

static void write_skeleton(IqmFile *file, Arena *arena)
{
    const IqmBuilder *model = file->model;
    const int channels = CHANNELS - (model->version == 1);
    begin_table(file, 13, model->joint_count, 1);
    for (uint32_t joint = 0; joint < model->joint_count; joint++) {
        write_name(file, model->joints[joint].name);
        writer_u32(&file->out, model->joints[joint].parent);
        for (int i = 0; i < channels; i++)
            writer_f32(&file->out, channel_of(model, &model->joints[joint].bind, i));
    }

    float(*ranges)[2][CHANNELS] = arena_alloc(arena, model->joint_count, sizeof *ranges); /* the least, and a step */
    uint32_t moving_count = 0;
    begin_table(file, 15, model->pose_count ? model->joint_count : 0, 1);
    for (uint32_t joint = 0; model->pose_count && joint < model->joint_count; joint++) {
        uint32_t moving = 0;
        for (int i = 0; i < channels; i++) {
            float low = INFINITY, high = -INFINITY;
            for (uint32_t pose = 0; pose < model->pose_count; pose++) {
                const float value = channel_of(model, &model->poses[pose * model->joint_count + joint], i);
                low = float_min(low, value);
                high = float_max(high, value);
            }
            ranges[joint][0][i] = low;
            ranges[joint][1][i] = (high - low) / UINT16_MAX;
            moving |= (uint32_t)(high > low) << i;
            moving_count += high > low;
        }
        writer_u32(&file->out, model->joints[joint].parent);
        writer_u32(&file->out, moving);
        for (int i = 0; i < 2 * channels; i++)
            writer_f32(&file->out, ranges[joint][i / channels][i % channels]);
    }

    begin_table(file, 19, model->pose_count, 2);
    writer_patch_u32(&file->out, 16 + 4 * 20, moving_count);
    for (uint32_t at = 0; at < model->pose_count * model->joint_count; at++) {
        const float *low = ranges[at % model->joint_count][0], *step = ranges[at % model->joint_count][1];
        for (int i = 0; i < channels; i++)
            if (step[i] > 0)
                writer_u16(&file->out, lrintf((channel_of(model, &model->poses[at], i) - low[i]) / step[i]));
    }
}

static void write_animations(IqmFile *file)
{
    const IqmBuilder *model = file->model;
    begin_table(file, 17, model->animation_count, 1);
    for (uint32_t i = 0; i < model->animation_count; i++) {
        write_name(file, model->animations[i].name);
        writer_u32(&file->out, model->animations[i].first_pose);
        writer_u32(&file->out, model->animations[i].pose_count);
        writer_f32(&file->out, model->animations[i].rate);
        writer_u32(&file->out, model->animations[i].loops);
    }
    if (model->bounds)
        begin_table(file, 19, model->pose_count, 3);
    for (uint32_t i = 0; model->bounds && i < model->pose_count; i++) {
        writer_vec3(&file->out, model->bounds[i].mins);
        writer_vec3(&file->out, model->bounds[i].maxs);
        writer_zeros(&file->out, 8);
    }
}

Bytes iqm_builder_bytes(const IqmBuilder *builder, Arena *arena)
{
    IqmFile file = {builder};
    writer_text(&file.text, "");
    built_name(&file.out, "INTERQUAKEMODEL", HEADER_SIZE);
    write_meshes(&file);
    write_vertices(&file);
    write_skeleton(&file, arena);
    write_animations(&file);
    begin_table(&file, 3, (uint32_t)file.text.size, 1);
    writer_put(&file.out, file.text.data, file.text.size);
    writer_free(&file.text);
    writer_patch_u32(&file.out, 16, builder->version);
    writer_patch_u32(&file.out, 20, (uint32_t)file.out.size);
    return built_keep(&file.out, arena);
}

Skeletal *iqm_builder_skeletal(const IqmBuilder *builder, Arena *arena)
{
    Skeletal *skeletal = ARENA_NEW(arena, Skeletal, 1);
    Error error;
    assert_ok(iqm_parse(iqm_builder_bytes(builder, arena), arena, skeletal, &error), error);
    return skeletal;
}

Model *iqm_builder_model(const IqmBuilder *builder, Replacement skin, Arena *arena)
{
    Skeletal *skeletal = iqm_builder_skeletal(builder, arena);
    Replacement *materials = ARENA_NEW(arena, Replacement, skeletal->mesh_count);
    for (uint32_t i = 0; i < skeletal->mesh_count; i++)
        materials[i] = skin.colour.pixels ? skin : skeletal->materials[i];
    skeletal->materials = materials;
    return built_model(model_of_skeletal(skeletal), "progs/built.iqm", arena);
}
