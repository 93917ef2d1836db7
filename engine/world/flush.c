#include "engine/world/flush.h"

#include "engine/formats/bsp/bsp.h"

enum { MOST_STEPS = 8192 };

/* In units. A face that protrudes by more than the first is clear of the wall. A face that is sunk by less than the
 * second counts as flush, since the depth buffer cannot tell the two apart from far away. */
static const float least_protrusion = 0.25f, most_sunk = 8;
static const float parallel_cosine = 0.9999f;

typedef struct {
    const Bsp *bsp;
    Vec3 normal, corner; /* of the entity's face */
    Box reach;
    int steps;
} Search;

static bool meets_faces_of(Search *search, int32_t node)
{
    const Bsp *bsp = search->bsp;
    const BspPlane *plane = &bsp->hulls[0].nodes[node].plane;
    const float cosine = vec3_dot(plane->normal, search->normal);
    const float protrusion = (vec3_dot(plane->normal, search->corner) - plane->distance) * cosine;
    if (fabsf(cosine) < parallel_cosine || protrusion > least_protrusion || protrusion < -most_sunk)
        return false;
    const BspNodeFaces range = bsp->node_faces[node];
    for (const BspFace *face = bsp->faces + range.first_face; face < bsp->faces + range.first_face + range.face_count;
         face++) {
        search->steps += 1 + (int)size_min(face->corner_count, MOST_STEPS);
        if (search->steps > MOST_STEPS || (vec3_dot(bsp_face_normal(bsp, face), search->normal) > 0 &&
                                           box_overlaps(bsp_face_bounds(bsp, face), search->reach)))
            return true;
    }
    return false;
}

static bool meets_below(Search *search, int32_t node)
{
    if (node < 0)
        return false;
    const BspNode *split = &search->bsp->hulls[0].nodes[node];
    const Vec3 normal = split->plane.normal, half = vec3_scale(vec3_sub(search->reach.maxs, search->reach.mins), 0.5f);
    const float height = vec3_dot(normal, box_centre(search->reach)) - split->plane.distance;
    const float radius = fabsf(normal.x) * half.x + fabsf(normal.y) * half.y + fabsf(normal.z) * half.z;
    if (++search->steps > MOST_STEPS)
        return true;
    if (fabsf(height) > radius)
        return meets_below(search, split->children[height < 0]);
    return meets_faces_of(search, node) || meets_below(search, split->children[0]) ||
           meets_below(search, split->children[1]);
}

bool flush_with_world(const Bsp *bsp, uint32_t model, Vec3 origin)
{
    Search search = {bsp};
    const BspFace *first = bsp->faces + bsp->models[model].first_face;
    for (const BspFace *face = first; face < first + bsp->models[model].face_count; face++) {
        search.steps += 1 + (int)size_min(face->corner_count, MOST_STEPS);
        if (search.steps > MOST_STEPS)
            return true;
        if (face->corner_count == 0)
            continue;
        search.normal = bsp_face_normal(bsp, face);
        search.corner = vec3_add(bsp->vertices[bsp->corners[face->first_corner]], origin);
        /* The margin takes in the wall beside a door, which the door slides into. */
        const Box bounds = box_grow(box_move(bsp_face_bounds(bsp, face), origin), least_protrusion);
        const Box ahead = box_move(bounds, vec3_scale(search.normal, most_sunk));
        search.reach = box_add_point(box_add_point(bounds, ahead.mins), ahead.maxs);
        if (meets_below(&search, bsp->models[0].roots[0]))
            return true;
    }
    return false;
}
