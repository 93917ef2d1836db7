/* Questions about the faces of the map and of brush entities. Answers are in the world's space. */
#include "engine/entity_world/builtins/builtins.h"

#include "engine/base/angles.h"
#include "engine/formats/bsp/bsp.h"

#include <float.h>

typedef struct {
    const Bsp *bsp;
    const BspFace *faces;
    uint32_t face_count; /* 0 unless the entity has a brush model */
    Vec3 origin;
    Axes axes;
} Brush;

static Brush brush_argument(Qc *qc, const EntityWorld *world)
{
    enum { STEPS_A_QUERY = 64 };
    qc_spend(qc, STEPS_A_QUERY);
    const QcEntity entity = qc_arg_entity(qc, 0);
    const EntityModel *model = entity_brush(world, entity);
    if (!model)
        return (Brush){0};
    const Bsp *bsp = model->model->bsp;
    const BspModel *part = &bsp->models[model->part];
    return (Brush){bsp, bsp->faces + part->first_face, part->face_count, ENTITY_VECTOR(world, entity, origin),
                   angles_to_axes(ENTITY_VECTOR(world, entity, angles))};
}

/* NULL if there is no such face. */
static const BspFace *face_argument(const Qc *qc, const Brush *brush)
{
    const uint32_t index = (uint32_t)qc_arg_int(qc, 1);
    return index < brush->face_count ? &brush->faces[index] : NULL;
}

static Vec3 to_world(const Brush *brush, Vec3 local)
{
    return vec3_add(brush->origin, axes_turn(&brush->axes, local));
}

static Vec3 to_local(const Brush *brush, Vec3 point)
{
    return axes_undo_turn(&brush->axes, vec3_sub(point, brush->origin));
}

static Vec3 corner_of(const Bsp *bsp, const BspFace *face, uint32_t corner)
{
    return bsp->vertices[bsp->corners[face->first_corner + corner % face->corner_count]];
}

static float height_above(const Bsp *bsp, const BspFace *face, Vec3 point)
{
    return vec3_dot(vec3_sub(point, corner_of(bsp, face, 0)), bsp_face_normal(bsp, face));
}

/* The face has corners. */
static Vec3 nearest_on_face(Qc *qc, const Bsp *bsp, const BspFace *face, Vec3 point)
{
    enum { STEPS_A_CORNER = 16 };
    qc_spend(qc, STEPS_A_CORNER * (size_t)face->corner_count);
    const Vec3 normal = bsp_face_normal(bsp, face);
    Vec3 nearest = vec3_add_scaled(point, normal, -height_above(bsp, face, point));
    float least = FLT_MAX;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const Vec3 start = corner_of(bsp, face, i), edge = vec3_sub(corner_of(bsp, face, i + 1), start);
        const Vec3 offset = vec3_sub(point, start);
        const bool is_outside = vec3_dot(offset, vec3_cross(normal, edge)) > 0;
        if (!is_outside)
            continue;
        const Vec3 on_edge =
            vec3_add_scaled(start, edge, float_clamp(vec3_dot(offset, edge) / vec3_dot(edge, edge), 0, 1));
        const float distance = vec3_length(vec3_sub(on_edge, point));
        if (distance < least) {
            least = distance;
            nearest = on_edge;
        }
    }
    return nearest;
}

static void getsurfacenumpoints(Qc *qc, void *world)
{
    const Brush brush = brush_argument(qc, world);
    const BspFace *face = face_argument(qc, &brush);
    qc_return_float(qc, face ? (float)face->corner_count : 0);
}

static void getsurfacepoint(Qc *qc, void *world)
{
    const Brush brush = brush_argument(qc, world);
    const BspFace *face = face_argument(qc, &brush);
    const uint32_t corner = (uint32_t)qc_arg_int(qc, 2);
    const bool exists = face && corner < face->corner_count;
    qc_return_vector(qc, exists ? to_world(&brush, corner_of(brush.bsp, face, corner)) : vec3(0, 0, 0));
}

static void getsurfacenormal(Qc *qc, void *world)
{
    const Brush brush = brush_argument(qc, world);
    const BspFace *face = face_argument(qc, &brush);
    qc_return_vector(qc, face ? axes_turn(&brush.axes, bsp_face_normal(brush.bsp, face)) : vec3(0, 0, 0));
}

static void getsurfacetexture(Qc *qc, void *world)
{
    const Brush brush = brush_argument(qc, world);
    const BspFace *face = face_argument(qc, &brush);
    qc_return_string(qc, face ? qc_string_keep(qc, brush.bsp->textures[face->texture].name) : 0);
}

static void getsurfacenearpoint(Qc *qc, void *world)
{
    const Brush brush = brush_argument(qc, world);
    const Vec3 point = to_local(&brush, qc_arg_vector(qc, 1));
    enum { STEPS_A_FACE = 8 };
    qc_spend(qc, STEPS_A_FACE * (size_t)brush.face_count);
    float nearest = -1, least = FLT_MAX;
    for (uint32_t i = 0; i < brush.face_count; i++) {
        const BspFace *face = &brush.faces[i];
        if (!face->corner_count || fabsf(height_above(brush.bsp, face, point)) >= least)
            continue;
        const float distance = vec3_length(vec3_sub(nearest_on_face(qc, brush.bsp, face, point), point));
        if (distance < least) {
            least = distance;
            nearest = (float)i;
        }
    }
    qc_return_float(qc, nearest);
}

static void getsurfaceclippedpoint(Qc *qc, void *world)
{
    const Brush brush = brush_argument(qc, world);
    const BspFace *face = face_argument(qc, &brush);
    Vec3 point = qc_arg_vector(qc, 2);
    if (face && face->corner_count)
        point = to_world(&brush, nearest_on_face(qc, brush.bsp, face, to_local(&brush, point)));
    qc_return_vector(qc, point);
}

/* A face is a fan of triangles round its first corner. */
static uint32_t triangle_count(const BspFace *face)
{
    return face && face->corner_count ? face->corner_count - 2 : 0;
}

static void getsurfacenumtriangles(Qc *qc, void *world)
{
    const Brush brush = brush_argument(qc, world);
    qc_return_float(qc, (float)triangle_count(face_argument(qc, &brush)));
}

static void getsurfacetriangle(Qc *qc, void *world)
{
    const Brush brush = brush_argument(qc, world);
    const uint32_t index = (uint32_t)qc_arg_int(qc, 2);
    const bool exists = index < triangle_count(face_argument(qc, &brush));
    qc_return_vector(qc, exists ? vec3(0, (float)index + 1, (float)index + 2) : vec3(0, 0, 0));
}

static Vec3 texture_place(const BspMapping *mapping, Vec3 point, float inset, int width, int height)
{
    return vec3((bsp_map_point(mapping, 0, point) + inset) / (float)int_max(width, 1),
                (bsp_map_point(mapping, 1, point) + inset) / (float)int_max(height, 1), 0);
}

static Vec3 corner_attribute(const Brush *brush, const BspFace *face, uint32_t corner, int attribute)
{
    enum { POSITION, S_AXIS, T_AXIS, NORMAL, TEXTURE_PLACE, LIGHTMAP_PLACE, COLOUR };
    const Bsp *bsp = brush->bsp;
    const Vec3 point = corner_of(bsp, face, corner), normal = bsp_face_normal(bsp, face);
    const BspMapping *mapping = &bsp->mappings[face->mapping];
    if (attribute == POSITION)
        return to_world(brush, point);
    if (attribute == S_AXIS || attribute == T_AXIS) {
        const Vec3 axis = mapping->axes[attribute - S_AXIS];
        return axes_turn(&brush->axes, vec3_normalize(vec3_add_scaled(axis, normal, -vec3_dot(axis, normal))));
    }
    if (attribute == NORMAL)
        return axes_turn(&brush->axes, normal);
    if (attribute == TEXTURE_PLACE)
        return texture_place(mapping, point, 0, bsp->textures[face->texture].width,
                             bsp->textures[face->texture].height);
    if (attribute == LIGHTMAP_PLACE && face->style_count > 0) {
        const BspMapping luxels = bsp_luxel_mapping(bsp, face);
        return texture_place(&luxels, point, 0.5f, face->light_size[0], face->light_size[1]);
    }
    return attribute == COLOUR ? vec3(1, 1, 1) : vec3(0, 0, 0);
}

static void getsurfacepointattribute(Qc *qc, void *world)
{
    const Brush brush = brush_argument(qc, world);
    const BspFace *face = face_argument(qc, &brush);
    const uint32_t corner = (uint32_t)qc_arg_int(qc, 2);
    const bool exists = face && corner < face->corner_count;
    qc_return_vector(qc, exists ? corner_attribute(&brush, face, corner, qc_arg_int(qc, 3)) : vec3(0, 0, 0));
}

static const QcBuiltinSpec builtins[] = {
    {434, "getsurfacenumpoints", getsurfacenumpoints},
    {435, "getsurfacepoint", getsurfacepoint},
    {436, "getsurfacenormal", getsurfacenormal},
    {437, "getsurfacetexture", getsurfacetexture},
    {438, "getsurfacenearpoint", getsurfacenearpoint},
    {439, "getsurfaceclippedpoint", getsurfaceclippedpoint},
    {486, "getsurfacepointattribute", getsurfacepointattribute},
    {628, "getsurfacenumtriangles", getsurfacenumtriangles},
    {629, "getsurfacetriangle", getsurfacetriangle},
};

const QcBuiltinTable entity_world_surfaces = {
    "Surfaces", QC_SPECS(builtins),
    QC_EXTENSIONS("DP_QC_GETSURFACE", "DP_QC_GETSURFACEPOINTATTRIBUTE", "DP_QC_GETSURFACETRIANGLE")};
