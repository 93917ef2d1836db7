#include "engine/formats/models/iqm_vertices.h"

enum { POSITIONS, TEXCOORDS, NORMALS, TANGENTS, JOINTS, WEIGHTS, KINDS };
enum { BYTE, UBYTE, SHORT, USHORT, INT, UINT, HALF, FLOAT, DOUBLE, FORMATS };

static const uint8_t format_sizes[FORMATS] = {1, 1, 2, 2, 4, 4, 2, 4, 8};

/* One that the file lacks has a width of 0. */
typedef struct {
    Reader in;
    uint32_t format, width;
} VertexArray;

static double read_half(Reader *in)
{
    const int bits = reader_u16(in), exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double size = exponent == 31 ? INFINITY : ldexp(fraction + (exponent ? 1024 : 0), int_max(exponent, 1) - 25);
    return bits >> 15 ? -size : size;
}

static double read_double(Reader *in)
{
    const uint64_t low = reader_u32(in), bits = low | (uint64_t)reader_u32(in) << 32;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double read_number(VertexArray *array)
{
    switch (array->format) {
    case BYTE:
        return reader_i8(&array->in);
    case UBYTE:
        return reader_u8(&array->in);
    case SHORT:
        return reader_i16(&array->in);
    case USHORT:
        return reader_u16(&array->in);
    case INT:
        return reader_i32(&array->in);
    case UINT:
        return reader_u32(&array->in);
    case HALF:
        return read_half(&array->in);
    case FLOAT:
        return reader_f32(&array->in);
    default:
        return read_double(&array->in);
    }
}

/* The components that a vertex lacks are 0, and those past the third are dropped. */
static Vec3 read_vector(VertexArray *array)
{
    Vec3 vector = {0};
    for (uint32_t i = 0; i < array->width; i++) {
        const double number = read_number(array);
        if (i < 3)
            vector.v[i] = fabs(number) < 1e30 ? (float)number : INFINITY;
    }
    return vector;
}

/* Whole numbers hold a texture coordinate as a fraction of their largest value. */
static float unit_of(uint32_t format)
{
    const bool is_signed = format == BYTE || format == SHORT || format == INT;
    return format >= HALF ? 1 : 1 / (ldexpf(1, 8 * format_sizes[format] - is_signed) - 1);
}

static bool find_arrays(Bytes file, Bytes table, uint32_t vertex_count, VertexArray arrays[KINDS], Error *error)
{
    for (Reader in = reader_over(table); reader_remaining(&in);) {
        const uint32_t kind = reader_u32(&in);
        reader_skip(&in, 4); /* flags, of which none is defined */
        const uint32_t format = reader_u32(&in), width = reader_u32(&in), offset = reader_u32(&in);
        if (kind >= KINDS || kind == TANGENTS)
            continue;
        if (format >= FORMATS || width > UINT8_MAX)
            return error_set(error, ERROR_FORMAT, "vertex array %u has format %u and size %u", kind, format, width);
        Bytes bytes;
        if (!bytes_slice(file, offset, vertex_count, (size_t)width * format_sizes[format], &bytes))
            return error_set(error, ERROR_FORMAT, "is cut off, or vertex array %u has a bad offset", kind);
        arrays[kind] = (VertexArray){reader_over(bytes), format, width};
    }
    return arrays[POSITIONS].width || error_set(error, ERROR_FORMAT, "has no vertex positions");
}

/* With joints and no weights, the first joint has all the weight. */
static bool read_weights(VertexArray arrays[KINDS], uint32_t joint_count, SkeletalVertex *vertex, double *bad_joint)
{
    VertexArray *joints = &arrays[JOINTS], *weights = &arrays[WEIGHTS];
    for (uint32_t i = 0; i < joints->width || i < weights->width; i++) {
        const double joint = i < joints->width ? read_number(joints) : 0;
        const double weight = i < weights->width ? read_number(weights) : i == 0;
        if (i >= joints->width || !(weight > 0))
            continue;
        *bad_joint = joint;
        if (!(joint >= 0 && joint < joint_count))
            return false;
        skeletal_add_weight(vertex, (uint16_t)joint, weight < 1e30 ? (float)weight : INFINITY);
    }
    return true;
}

bool iqm_read_vertices(Bytes file, Bytes arrays, bool has_joints, SkeletalDraft *draft, Arena *arena, Error *error)
{
    const Skeletal *model = draft->model;
    VertexArray found[KINDS] = {0};
    if (!find_arrays(file, arrays, model->vertex_count, found, error))
        return false;
    draft->vertices = ARENA_NEW(arena, SkeletalVertex, model->vertex_count);
    if (!draft->vertices)
        return error_out_of_memory(error);
    draft->has_normals = found[NORMALS].width > 0;

    for (uint32_t i = 0; i < model->vertex_count; i++) {
        SkeletalVertex *vertex = &draft->vertices[i];
        vertex->position = read_vector(&found[POSITIONS]);
        vertex->normal = read_vector(&found[NORMALS]);
        const Vec3 texcoord = vec3_scale(read_vector(&found[TEXCOORDS]), unit_of(found[TEXCOORDS].format));
        vertex->s = texcoord.x;
        vertex->t = texcoord.y;
        double joint;
        if (has_joints && !read_weights(found, model->joint_count, vertex, &joint))
            return error_set(error, ERROR_FORMAT, "vertex %u names joint %g, of %u", i, joint, model->joint_count);
    }
    return true;
}
