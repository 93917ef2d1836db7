#include "engine/formats/models/md3.h"

#include "engine/base/angles.h"
#include "engine/base/reader.h"
#include "engine/formats/models/skeletal_load.h"

enum {
    MD3_VERSION = 15,
    NAME_WIDTH = 64,
    FRAME_NAME_WIDTH = 16,
    FRAME_BOUNDS_SIZE = 40,
    FRAME_SIZE = FRAME_BOUNDS_SIZE + FRAME_NAME_WIDTH,
    TAG_SIZE = NAME_WIDTH + 48,
    SHADER_SIZE = NAME_WIDTH + 4,
    TRIANGLE_SIZE = 12,
    SKIN_PLACE_SIZE = 8,
    POINT_SIZE = 8,
};

typedef struct {
    Bytes triangles, skin_places, points;
    uint32_t first_vertex, vertex_count;
} Surface;

typedef struct {
    Bytes file, frames, tags;
    uint32_t tag_count;
    size_t next_surface;
    Arena *arena, *scratch;
    SkeletalDraft draft;
    Error *error;
} Md3Load;

bool md3_recognise(Bytes file)
{
    Reader in = reader_over(file);
    return reader_match(&in, "IDP3");
}

/* The high byte goes round the Z axis and the low byte down from it, each in 256ths of a turn. */
Vec3 md3_normal(uint16_t packed)
{
    const float round = radians((float)(packed >> 8) * 360 / 256), down = radians((float)(packed & 255) * 360 / 256);
    return vec3(cosf(round) * sinf(down), sinf(round) * sinf(down), cosf(down));
}

static uint32_t angle_byte(float y, float x)
{
    return (uint32_t)float_to_int(atan2f(y, x) / radians(360) * 256 + 256.5f) & 255;
}

uint16_t md3_nearest_normal(Vec3 direction)
{
    const float across = sqrtf(direction.x * direction.x + direction.y * direction.y);
    return (uint16_t)(angle_byte(direction.y, direction.x) << 8 | angle_byte(across, direction.z));
}

/* NULL when memory runs out. */
static const char *keep_name(Reader *in, size_t width, Arena *arena)
{
    char name[NAME_WIDTH + 1];
    reader_name(in, name, width);
    return arena_copy_text(arena, name);
}

static bool read_header(Md3Load *load)
{
    Skeletal *model = load->draft.model;
    Reader in = reader_over(load->file);
    if (!reader_match(&in, "IDP3"))
        return error_set(load->error, ERROR_FORMAT, "not an MD3 file");
    const uint32_t version = reader_u32(&in);
    reader_skip(&in, NAME_WIDTH + 4); /* a name and flags */
    model->pose_count = reader_u32(&in);
    load->tag_count = reader_u32(&in);
    model->mesh_count = reader_u32(&in);
    reader_skip(&in, 4); /* a count of skins, which no tool fills in */
    const uint32_t frames_at = reader_u32(&in), tags_at = reader_u32(&in);
    load->next_surface = reader_u32(&in);
    model->joint_count = load->tag_count ? load->tag_count : 1;

    if (in.failed)
        return error_set(load->error, ERROR_FORMAT, "is cut off in its header");
    if (version != MD3_VERSION)
        return error_set(load->error, ERROR_UNSUPPORTED, "has MD3 version %u, not %d", version, MD3_VERSION);
    if (!model->pose_count || !model->mesh_count)
        return error_set(load->error, ERROR_FORMAT, "has no frames or no surfaces");
    if (model->mesh_count > MD3_MAX_SURFACES)
        return error_set(load->error, ERROR_LIMIT, "has %u surfaces, and the most is %d", model->mesh_count,
                         MD3_MAX_SURFACES);
    if (!skeletal_check_counts(model->joint_count, model->pose_count, load->error))
        return false;
    const size_t tag_poses = (size_t)load->tag_count * model->pose_count;
    if (!bytes_slice(load->file, frames_at, model->pose_count, FRAME_SIZE, &load->frames) ||
        (tag_poses && !bytes_slice(load->file, tags_at, tag_poses, TAG_SIZE, &load->tags)))
        return error_set(load->error, ERROR_FORMAT, "is cut off in its frames or tags");
    return true;
}

/* A surface's offsets count from its own start. */
static bool find_surface(Md3Load *load, uint32_t index, SkeletalMesh *mesh, Surface *surface)
{
    Skeletal *model = load->draft.model;
    const size_t start = size_min(load->next_surface, load->file.size);
    Reader in = reader_over((Bytes){load->file.data + start, load->file.size - start});
    reader_skip(&in, 4); /* the magic again, which some tools leave out */
    mesh->name = keep_name(&in, NAME_WIDTH, load->arena);
    reader_skip(&in, 4); /* flags */
    const uint32_t frame_count = reader_u32(&in), shader_count = reader_u32(&in);
    surface->first_vertex = model->vertex_count;
    surface->vertex_count = reader_u32(&in);
    mesh->first_triangle = model->triangle_count;
    mesh->triangle_count = reader_u32(&in);
    const uint32_t triangles_at = reader_u32(&in), shaders_at = reader_u32(&in), places_at = reader_u32(&in);
    const uint32_t points_at = reader_u32(&in), size = reader_u32(&in);

    Bytes shaders;
    if (!in.failed && frame_count < model->pose_count)
        return error_set(load->error, ERROR_FORMAT, "surface %u has %u frames, but the model has %u", index,
                         frame_count, model->pose_count);
    if (in.failed || !bytes_slice(in.bytes, triangles_at, mesh->triangle_count, TRIANGLE_SIZE, &surface->triangles) ||
        !bytes_slice(in.bytes, shaders_at, shader_count, SHADER_SIZE, &shaders) ||
        !bytes_slice(in.bytes, places_at, surface->vertex_count, SKIN_PLACE_SIZE, &surface->skin_places) ||
        !bytes_slice(in.bytes, points_at, surface->vertex_count, (size_t)frame_count * POINT_SIZE, &surface->points))
        return error_set(load->error, ERROR_FORMAT, "is cut off in surface %u", index);

    /* Surfaces that shared their data could ask for far more memory than the file holds. */
    const uint64_t vertices = (uint64_t)model->vertex_count + surface->vertex_count;
    const uint64_t triangles = (uint64_t)model->triangle_count + mesh->triangle_count;
    if (vertices > MD3_MAX_VERTICES)
        return error_set(load->error, ERROR_LIMIT, "has more than %d vertices", MD3_MAX_VERTICES);
    if (vertices * frame_count * POINT_SIZE + triangles * TRIANGLE_SIZE > load->file.size)
        return error_set(load->error, ERROR_FORMAT, "surface %u overlaps another", index);
    model->vertex_count = (uint32_t)vertices;
    model->triangle_count = (uint32_t)triangles;
    load->next_surface = start + size;

    Reader shader = reader_over(shaders);
    mesh->material = shader_count ? keep_name(&shader, NAME_WIDTH, load->arena) : "";
    return (mesh->name && mesh->material) || error_out_of_memory(load->error);
}

static bool read_triangles(const Md3Load *load, const Surface *surface, uint32_t index, uint32_t *indices)
{
    for (Reader in = reader_over(surface->triangles); reader_remaining(&in) > 0;) {
        const uint32_t vertex = reader_u32(&in);
        if (vertex >= surface->vertex_count)
            return error_set(load->error, ERROR_FORMAT, "surface %u names vertex %u, of %u", index, vertex,
                             surface->vertex_count);
        *indices++ = surface->first_vertex + vertex;
    }
    return true;
}

static void read_points(const Md3Load *load, const Surface *surface, KeyframePoint *keyframes)
{
    const Skeletal *model = load->draft.model;
    Reader in = reader_over(surface->points);
    for (size_t pose = 0; surface->vertex_count && pose < model->pose_count; pose++) {
        KeyframePoint *points = keyframes + pose * model->vertex_count + surface->first_vertex;
        for (uint32_t i = 0; i < surface->vertex_count; i++) {
            for (int axis = 0; axis < 3; axis++)
                points[i].position[axis] = (uint16_t)(reader_i16(&in) + KEYFRAME_ZERO);
            points[i].normal = reader_u16(&in);
        }
    }
    in = reader_over(surface->skin_places);
    for (uint32_t i = surface->first_vertex; i < surface->first_vertex + surface->vertex_count; i++) {
        SkeletalVertex *vertex = &load->draft.vertices[i];
        vertex->position = keyframe_position(keyframes[i]);
        vertex->normal = md3_normal(keyframes[i].normal);
        vertex->s = reader_f32(&in);
        vertex->t = reader_f32(&in);
    }
}

static bool read_surfaces(Md3Load *load)
{
    Skeletal *model = load->draft.model;
    SkeletalMesh *meshes = ARENA_NEW(load->arena, SkeletalMesh, model->mesh_count);
    Surface *surfaces = ARENA_NEW(load->scratch, Surface, model->mesh_count);
    if (!meshes || !surfaces)
        return error_out_of_memory(load->error);
    for (uint32_t i = 0; i < model->mesh_count; i++)
        if (!find_surface(load, i, &meshes[i], &surfaces[i]))
            return false;
    if (!model->triangle_count || !model->vertex_count)
        return error_set(load->error, ERROR_FORMAT, "has no triangles");

    uint32_t *indices = ARENA_NEW(load->arena, uint32_t, 3 * (size_t)model->triangle_count);
    KeyframePoint *keyframes = ARENA_NEW(load->arena, KeyframePoint, (size_t)model->pose_count * model->vertex_count);
    load->draft.vertices = ARENA_NEW(load->arena, SkeletalVertex, model->vertex_count);
    if (!indices || !keyframes || !load->draft.vertices)
        return error_out_of_memory(load->error);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        if (!read_triangles(load, &surfaces[i], i, indices + 3 * (size_t)meshes[i].first_triangle))
            return false;
        read_points(load, &surfaces[i], keyframes);
    }
    model->meshes = meshes;
    model->indices = indices;
    model->keyframes = keyframes;
    return true;
}

/* Each row of `products` is the quaternion times four times one of its own parts. The largest is the most exact. */
static void set_rotation(JointPose *pose, Vec3 x, Vec3 y, Vec3 z)
{
    const float products[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int largest = 3;
    for (int i = 0; i < 3; i++)
        if (products[i][i] > products[largest][largest])
            largest = i;
    memcpy(pose->rotation, products[largest], sizeof pose->rotation);
}

static bool read_tag_pose(Reader *in, JointPose *pose)
{
    const Vec3 origin = reader_vec3(in);
    Vec3 axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = reader_vec3(in);
        pose->translation[i] = origin.v[i];
        pose->scale[i] = vec3_length(axes[i]);
        axes[i] = vec3_normalize(axes[i]);
    }
    const bool mirrored = vec3_dot(vec3_cross(axes[0], axes[1]), axes[2]) < 0;
    pose->scale[2] *= mirrored ? -1 : 1;
    set_rotation(pose, axes[0], axes[1], vec3_scale(axes[2], mirrored ? -1 : 1));
    return skeletal_settle_pose(pose);
}

static bool read_tags(Md3Load *load)
{
    Skeletal *model = load->draft.model;
    const size_t count = (size_t)model->pose_count * model->joint_count;
    JointPose *poses = ARENA_NEW(load->arena, JointPose, count);
    const char **names = ARENA_NEW(load->arena, const char *, model->joint_count);
    int32_t *parents = ARENA_NEW(load->arena, int32_t, model->joint_count);
    JointMatrix *binds = ARENA_NEW(load->scratch, JointMatrix, model->joint_count);
    if (!poses || !names || !parents || !binds)
        return error_out_of_memory(load->error);

    Reader in = reader_over(load->tags);
    for (size_t i = 0; i < count; i++) {
        poses[i] = joint_at_rest();
        reader_skip(&in, NAME_WIDTH);
        if (load->tag_count && !read_tag_pose(&in, &poses[i]))
            return error_set(load->error, ERROR_FORMAT, "frame %zu puts a tag out of range", i / load->tag_count);
    }
    in = reader_over(load->tags);
    for (uint32_t i = 0; i < model->joint_count; i++) {
        names[i] = load->tag_count ? keep_name(&in, NAME_WIDTH, load->arena) : "";
        reader_skip(&in, TAG_SIZE - NAME_WIDTH);
        parents[i] = -1;
        binds[i] = joint_matrix(&poses[i]);
        if (!names[i])
            return error_out_of_memory(load->error);
    }
    model->joint_names = names;
    model->parents = parents;
    load->draft.poses = poses;
    load->draft.binds = binds;
    return true;
}

/* The bounds that the file states are often zero. */
static bool measure_poses(Md3Load *load)
{
    const Skeletal *model = load->draft.model;
    Box *bounds = load->draft.pose_bounds = ARENA_NEW(load->arena, Box, model->pose_count);
    float *radii = load->draft.pose_radii = ARENA_NEW(load->arena, float, model->pose_count);
    if (!bounds || !radii)
        return error_out_of_memory(load->error);
    const KeyframePoint *point = model->keyframes;
    for (uint32_t pose = 0; pose < model->pose_count; pose++) {
        float farthest = 0;
        bounds[pose] = box_empty();
        for (uint32_t i = 0; i < model->vertex_count; i++) {
            const Vec3 position = keyframe_position(*point++);
            bounds[pose] = box_add_point(bounds[pose], position);
            farthest = float_max(farthest, vec3_dot(position, position));
        }
        radii[pose] = sqrtf(farthest);
    }
    return true;
}

static bool name_frames(Md3Load *load)
{
    Skeletal *model = load->draft.model;
    SkeletalAnimation *frames = ARENA_NEW(load->arena, SkeletalAnimation, (size_t)model->pose_count + 1);
    if (!frames)
        return error_out_of_memory(load->error);
    Reader in = reader_over(load->frames);
    for (uint32_t i = 0; i < model->pose_count; i++) {
        reader_skip(&in, FRAME_BOUNDS_SIZE);
        frames[i] = (SkeletalAnimation){keep_name(&in, FRAME_NAME_WIDTH, load->arena), i, 1, SKELETAL_USUAL_RATE, true};
        if (!frames[i].name)
            return error_out_of_memory(load->error);
    }
    frames[model->pose_count] = (SkeletalAnimation){"all frames", 0, model->pose_count, SKELETAL_USUAL_RATE, true};
    model->frames = frames;
    model->frame_count = model->pose_count;
    model->animations = frames + model->pose_count;
    model->animation_count = 1;
    return true;
}

bool md3_parse(Bytes file, Arena *arena, Skeletal *skeletal, Error *error)
{
    *skeletal = (Skeletal){0};
    Arena scratch = {0};
    Md3Load load = {file, .arena = arena, .scratch = &scratch, .draft = {skeletal, .has_normals = true},
                    .error = error};
    const bool parsed = read_header(&load) && read_surfaces(&load) && read_tags(&load) && measure_poses(&load) &&
                        skeletal_finish(&load.draft, arena, &scratch, error) && name_frames(&load);
    arena_free(&scratch);
    return parsed;
}
