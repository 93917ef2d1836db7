#include "engine/formats/models/mdl_skin.h"

enum {
    MDL_VERSION = 6,
    LARGEST_SKIN_SIDE = 8192,
    SEAM_POINT_SIZE = 12,
    TRIANGLE_SIZE = 16,
    POSE_BOUNDS_SIZE = 8,
    POSE_HEADER_SIZE = POSE_BOUNDS_SIZE + MDL_NAME_WIDTH,
};

static const float largest_coordinate = 1e6f;

typedef struct {
    Reader in;
    Arena *arena;
    Mdl *mdl;
    Error *error;
    int skin_width, skin_height;
} MdlLoad;

bool mdl_recognise(Bytes file)
{
    Reader in = reader_over(file);
    return reader_match(&in, "IDPO");
}

static bool is_modest(Vec3 point)
{
    return vec3_length(point) < largest_coordinate;
}

static bool read_header(MdlLoad *load)
{
    Reader *in = &load->in;
    Mdl *mdl = load->mdl;
    if (!reader_match(in, "IDPO"))
        return error_set(load->error, ERROR_FORMAT, "not an MDL file");
    const uint32_t version = reader_u32(in);
    mdl->scale = reader_vec3(in);
    mdl->origin = reader_vec3(in);
    reader_skip(in, 16); /* a radius and an eye position */
    mdl->skin_count = reader_u32(in);
    load->skin_width = reader_i32(in);
    load->skin_height = reader_i32(in);
    mdl->point_count = reader_u32(in);
    mdl->triangle_count = reader_u32(in);
    mdl->frame_count = reader_u32(in);
    mdl->random_sync = reader_u32(in) == 1;
    mdl->flags = reader_u32(in);
    reader_skip(in, 4); /* the mean size of a triangle */

    if (in->failed)
        return error_set(load->error, ERROR_FORMAT, "is cut off in its header");
    if (version != MDL_VERSION)
        return error_set(load->error, ERROR_UNSUPPORTED, "has MDL version %u, not %d", version, MDL_VERSION);
    if (!is_modest(mdl->scale) || !is_modest(mdl->origin)) {
        mdl->flaw = "its scale or origin is out of range";
        mdl->scale = mdl->origin = vec3(0, 0, 0);
    }
    if (!mdl->skin_count || !mdl->point_count || !mdl->triangle_count || !mdl->frame_count)
        return error_set(load->error, ERROR_FORMAT, "has no skins, vertices, triangles or frames");
    if (mdl->point_count > MDL_MAX_POINTS)
        return error_set(load->error, ERROR_LIMIT, "has %u vertices, and the most is %d", mdl->point_count,
                         MDL_MAX_POINTS);
    if (int_min(load->skin_width, load->skin_height) < 0 ||
        int_max(load->skin_width, load->skin_height) > LARGEST_SKIN_SIDE)
        return error_set(load->error, ERROR_FORMAT, "has skins of %d by %d pixels; a side may be 0 to %d",
                         load->skin_width, load->skin_height, LARGEST_SKIN_SIDE);
    return true;
}

static bool read_skin(MdlLoad *load, Cycle *skin, Bytes *pixels)
{
    *skin = (Cycle){load->mdl->image_count, 1};
    if (reader_u32(&load->in)) {
        skin->count = reader_u32(&load->in);
        if (skin->count == 0 && load->mdl->image_count > 0) {
            load->mdl->flaw = "has a group of no skins";
            *skin = (Cycle){0, 1};
            return true;
        }
        if (!cycle_read_ends(&load->in, skin, load->arena, load->error))
            return false;
    }
    if (load->in.failed ||
        !bytes_slice(load->in.bytes, load->in.at, skin->count, (size_t)load->skin_width * load->skin_height, pixels))
        return error_set(load->error, ERROR_FORMAT, "is cut off in its skins");
    reader_skip(&load->in, pixels->size);
    load->mdl->image_count += skin->count;
    pixels->data = arena_copy(load->arena, pixels->data, pixels->size);
    return pixels->data || error_out_of_memory(load->error);
}

static bool read_skins(MdlLoad *load, Arena *scratch)
{
    Mdl *mdl = load->mdl;
    if (!reader_has(&load->in, mdl->skin_count, 4))
        return error_set(load->error, ERROR_FORMAT, "is cut off in its skins");
    Cycle *skins = ARENA_NEW(load->arena, Cycle, mdl->skin_count);
    Bytes *pixels = ARENA_NEW(scratch, Bytes, mdl->skin_count);
    if (!skins || !pixels)
        return error_out_of_memory(load->error);
    for (uint32_t i = 0; i < mdl->skin_count; i++)
        if (!read_skin(load, &skins[i], &pixels[i]))
            return false;

    Image *images = ARENA_NEW(load->arena, Image, mdl->image_count);
    if (!images)
        return error_out_of_memory(load->error);
    static const uint8_t black = 0;
    const int width = load->skin_width, height = load->skin_height;
    for (uint32_t i = 0; i < mdl->skin_count; i++)
        for (size_t k = 0; k < skins[i].count && pixels[i].data; k++)
            images[skins[i].first + k] =
                pixels[i].size ? (Image){width, height, IMAGE_INDEXED, pixels[i].data + k * width * height}
                               : (Image){1, 1, IMAGE_INDEXED, arena_copy(load->arena, &black, 1)};
    for (uint32_t i = 0; i < mdl->image_count; i++)
        if (!images[i].pixels)
            return error_out_of_memory(load->error);
    mdl->skins = skins;
    mdl->images = images;
    return true;
}

/* A skin has the front on its left half and the back on its right. A point on the seam lists its place in front. */
static MdlVertex make_vertex(const MdlLoad *load, Bytes seams, uint32_t point, bool from_behind)
{
    Reader in = reader_over(seams);
    reader_seek(&in, point * SEAM_POINT_SIZE + 4);
    const int shift = from_behind ? load->skin_width / 2 : 0;
    const float s = (float)reader_i32(&in) + (float)shift, t = (float)reader_i32(&in);
    const Image *skin = load->mdl->images;
    return (MdlVertex){point, (s + 0.5f) / (float)skin->width, (t + 0.5f) / (float)skin->height};
}

static bool is_on_seam(Bytes seams, uint32_t point)
{
    Reader in = reader_over(seams);
    reader_seek(&in, point * SEAM_POINT_SIZE);
    return reader_u32(&in) != 0;
}

static bool read_mesh(MdlLoad *load, Arena *scratch)
{
    Mdl *mdl = load->mdl;
    const size_t seams_size = (size_t)mdl->point_count * SEAM_POINT_SIZE;
    const Bytes seams = {reader_take(&load->in, seams_size), seams_size};
    if (!seams.data || !reader_has(&load->in, mdl->triangle_count, TRIANGLE_SIZE))
        return error_set(load->error, ERROR_FORMAT, "is cut off in its mesh");
    uint16_t *indices = ARENA_NEW(load->arena, uint16_t, 3 * (size_t)mdl->triangle_count);
    MdlVertex *vertices = ARENA_NEW(scratch, MdlVertex, 2 * mdl->point_count);
    uint16_t *made = ARENA_NEW(scratch, uint16_t, 2 * mdl->point_count); /* a vertex plus 1, by point and side */
    if (!indices || !vertices || !made)
        return error_out_of_memory(load->error);
    mdl->indices = indices;

    for (uint32_t triangle = 0; triangle < mdl->triangle_count; triangle++) {
        const bool faces_front = reader_u32(&load->in) != 0;
        uint32_t points[3];
        for (int corner = 0; corner < 3; corner++)
            points[corner] = reader_u32(&load->in);
        if (points[0] >= mdl->point_count || points[1] >= mdl->point_count || points[2] >= mdl->point_count) {
            mdl->flaw = "a triangle names a vertex that is not there";
            points[0] = points[1] = points[2] = 0;
        }
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t point = points[corner];
            const bool from_behind = !faces_front && is_on_seam(seams, point);
            uint16_t *vertex = &made[2 * point + from_behind];
            if (!*vertex) {
                vertices[mdl->vertex_count++] = make_vertex(load, seams, point, from_behind);
                *vertex = (uint16_t)mdl->vertex_count;
            }
            *indices++ = *vertex - 1;
        }
    }
    mdl->vertices = arena_copy(load->arena, vertices, mdl->vertex_count * sizeof *vertices);
    return mdl->vertices || error_out_of_memory(load->error);
}

static bool read_frame(MdlLoad *load, MdlFrame *frame, MdlPoint *points)
{
    Mdl *mdl = load->mdl;
    Reader *in = &load->in;
    frame->poses = (Cycle){mdl->pose_count, 1};
    if (reader_u32(in)) {
        frame->poses.count = reader_u32(in);
        reader_skip(in, POSE_BOUNDS_SIZE);
        if (frame->poses.count == 0 && !in->failed) {
            mdl->flaw = "has a group of no frames";
            frame->poses = (Cycle){0, 1};
            return true;
        }
        if (!cycle_read_ends(in, &frame->poses, load->arena, load->error))
            return false;
    }
    const size_t pose_size = mdl->point_count * sizeof(MdlPoint);
    for (uint32_t i = 0; i < frame->poses.count; i++) {
        char later_name[MDL_NAME_WIDTH + 1];
        reader_skip(in, POSE_BOUNDS_SIZE);
        reader_name(in, i == 0 ? frame->name : later_name, MDL_NAME_WIDTH);
        const uint8_t *pose = reader_take(in, pose_size);
        if (!pose)
            return error_set(load->error, ERROR_FORMAT, "is cut off in its frames");
        memcpy(points + (size_t)mdl->pose_count++ * mdl->point_count, pose, pose_size);
    }
    return true;
}

/* The bounds that the file states are often stale. */
static void measure_points(Mdl *mdl, MdlPoint *points)
{
    uint8_t least[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX}, most[3] = {0};
    float squares[3][UINT8_MAX + 1], farthest = 0;
    for (int step = 0; step <= UINT8_MAX; step++) {
        const Vec3 place = mdl_point_position(mdl, (MdlPoint){{(uint8_t)step, (uint8_t)step, (uint8_t)step}});
        for (int axis = 0; axis < 3; axis++)
            squares[axis][step] = place.v[axis] * place.v[axis];
    }
    const size_t count = (size_t)mdl->pose_count * mdl->point_count;
    for (size_t i = 0; i < count; i++) {
        if (points[i].normal >= MDL_NORMALS)
            points[i].normal = 0;
        const uint8_t *at = points[i].position;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            least[axis] = at[axis] < least[axis] ? at[axis] : least[axis];
            most[axis] = at[axis] > most[axis] ? at[axis] : most[axis];
        }
        farthest = float_max(farthest, squares[0][at[0]] + squares[1][at[1]] + squares[2][at[2]]);
    }
    mdl->bounds = box_add_point(box_empty(), mdl_point_position(mdl, (MdlPoint){{least[0], least[1], least[2]}}));
    mdl->bounds = box_add_point(mdl->bounds, mdl_point_position(mdl, (MdlPoint){{most[0], most[1], most[2]}}));
    mdl->radius = sqrtf(farthest);
}

static bool read_frames(MdlLoad *load)
{
    Mdl *mdl = load->mdl;
    const size_t most_poses = reader_remaining(&load->in) / (POSE_HEADER_SIZE + mdl->point_count * sizeof(MdlPoint));
    if (!reader_has(&load->in, mdl->frame_count, 2 * sizeof(uint32_t) + POSE_BOUNDS_SIZE))
        return error_set(load->error, ERROR_FORMAT, "is cut off in its frames");
    MdlFrame *frames = ARENA_NEW(load->arena, MdlFrame, mdl->frame_count);
    MdlPoint *points = ARENA_NEW(load->arena, MdlPoint, most_poses * mdl->point_count);
    if (!frames || !points)
        return error_out_of_memory(load->error);
    for (uint32_t i = 0; i < mdl->frame_count; i++)
        if (!read_frame(load, &frames[i], points))
            return false;
    if (mdl->pose_count == 0)
        return error_set(load->error, ERROR_FORMAT, "has no frames");
    measure_points(mdl, points);
    mdl->frames = frames;
    mdl->points = points;
    return true;
}

bool mdl_parse(Bytes file, Arena *arena, Mdl *mdl, Error *error)
{
    *mdl = (Mdl){0};
    MdlLoad load = {reader_over(file), arena, mdl, error};
    Arena scratch = {0};
    const bool parsed = read_header(&load) && read_skins(&load, &scratch) && read_mesh(&load, &scratch) &&
                        read_frames(&load) && (mdl_skin_hide_backgrounds(mdl, &scratch) || error_out_of_memory(error));
    arena_free(&scratch);
    return parsed;
}

CyclePoint mdl_pose_at(const Mdl *mdl, int frame, double time)
{
    return cycle_at(&mdl->frames[(uint32_t)frame < mdl->frame_count ? frame : 0].poses, time);
}

uint32_t mdl_image_at(const Mdl *mdl, int skin, double time)
{
    return cycle_at(&mdl->skins[(uint32_t)skin < mdl->skin_count ? skin : 0], time).current;
}
