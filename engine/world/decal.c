#include "engine/world/decal.h"

#include "engine/formats/bsp/bsp.h"
#include "engine/world/hull.h"
#include "engine/world/polygon.h"

enum { MOST_FACE_CORNERS = 64, BOX_SIDES = 6, POLYGON_ROOM = MOST_FACE_CORNERS + BOX_SIDES + 1 };
/* A map's nodes may share faces and branches, so the work is counted. */
enum { MOST_STEPS = 1 << 13 };

static const float lift = 0.125f, least_facing = 0.3f;

typedef struct {
    const Bsp *bsp;
    Vec3 centre, axes[3];
    float size;
    DecalCorner *corners;
    size_t count;
    int steps;
} Cutter;

/* The search starts a step back, since an impact may be reported just inside the wall. */
bool decal_find_wall(const Bsp *bsp, float reach, Decal *decal)
{
    const Vec3 start = decal->centre;
    float nearest = 1;
    for (int i = 0; i < BOX_SIDES; i++) {
        Vec3 way = {0};
        way.v[i / 2] = i % 2 ? -1.0f : 1.0f;
        const Trace trace =
            hull_trace_line(bsp, vec3_add_scaled(start, way, -2), vec3_add_scaled(start, way, reach + 2));
        if (trace.fraction < nearest && !trace.start_solid) {
            nearest = trace.fraction;
            decal->centre = trace.end;
            decal->normal = trace.normal;
        }
    }
    return nearest < 1;
}

static void cut_face(Cutter *cutter, const BspFace *face)
{
    const Bsp *bsp = cutter->bsp;
    const Vec3 normal = bsp_face_normal(bsp, face);
    if (face->flags & (SURFACE_SKY | SURFACE_LIQUID) || face->corner_count > MOST_FACE_CORNERS ||
        vec3_dot(normal, cutter->axes[2]) < least_facing)
        return;
    Vec3 points[POLYGON_ROOM], clipped[POLYGON_ROOM];
    size_t count = face->corner_count;
    for (size_t i = 0; i < count; i++)
        points[i] = vec3_sub(bsp->vertices[bsp->corners[face->first_corner + i]], cutter->centre);
    for (const Vec3 *axis = cutter->axes; axis < cutter->axes + 3; axis++) {
        count = polygon_clip(points, count, *axis, cutter->size, clipped, POLYGON_ROOM);
        count = polygon_clip(clipped, count, vec3_scale(*axis, -1), cutter->size, points, POLYGON_ROOM);
    }
    if (count < 3 || cutter->count + count > DECAL_MOST_CORNERS)
        return;
    for (size_t i = 0; i < count; i++) {
        const Vec3 point = points[i];
        cutter->corners[cutter->count++] =
            (DecalCorner){vec3_add_scaled(vec3_add(cutter->centre, point), normal, lift),
                          0.5f + vec3_dot(point, cutter->axes[0]) / (2 * cutter->size),
                          0.5f - vec3_dot(point, cutter->axes[1]) / (2 * cutter->size), (int)i};
    }
}

static void cut_node(Cutter *cutter, int32_t index)
{
    const Bsp *bsp = cutter->bsp;
    while (index >= 0 && cutter->steps++ < MOST_STEPS) {
        const BspNode *node = &bsp->hulls[0].nodes[index];
        const float height = vec3_dot(node->plane.normal, cutter->centre) - node->plane.distance;
        float reach = 0;
        for (int i = 0; i < 3; i++)
            reach += cutter->size * fabsf(vec3_dot(node->plane.normal, cutter->axes[i]));
        if (fabsf(height) <= reach) {
            const BspNodeFaces faces = bsp->node_faces[index];
            for (uint32_t i = 0; i < faces.face_count && cutter->steps++ < MOST_STEPS; i++)
                cut_face(cutter, &bsp->faces[faces.first_face + i]);
            cut_node(cutter, node->children[height >= 0]);
        }
        index = node->children[height < 0];
    }
}

size_t decal_cut(const Bsp *bsp, const Decal *decal, DecalCorner corners[DECAL_MOST_CORNERS])
{
    const Vec3 normal = decal->normal;
    const Vec3 right = vec3_normalize(vec3_cross(fabsf(normal.z) < 0.999f ? vec3(0, 0, 1) : vec3(1, 0, 0), normal));
    const Vec3 turned = vec3_add_scaled(vec3_scale(right, cosf(radians(decal->angle))), vec3_cross(normal, right),
                                        sinf(radians(decal->angle)));
    Cutter cutter = {bsp, decal->centre, {turned, vec3_cross(normal, turned), normal}, decal->size, corners};
    if (decal->size > 0.01f)
        cut_node(&cutter, bsp->models[0].roots[0]);
    return cutter.count;
}
