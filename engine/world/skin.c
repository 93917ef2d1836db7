#include "engine/world/skin.h"

#include "engine/world/pose.h"
#include "engine/world/skin_lanes.h"

/* A limb that swings between two poses can reach farther than it does in either. */
static const float blend_reach = 1.5f;

void skin_vertices(const Skeletal *skeletal, const JointMatrix *palette, SkinnedVertex *out)
{
    const SkeletalVertex *end = skeletal->vertices + skeletal->vertex_count;
    for (const SkeletalVertex *vertex = skeletal->vertices; vertex < end; vertex++, out++) {
        const JointMatrix *joint = &palette[vertex->joints[0]];
        Lanes weight = lanes_all(vertex->weights[0]);
        Lanes x = lanes_mul(lanes_load(joint->rows[0]), weight), y = lanes_mul(lanes_load(joint->rows[1]), weight),
              z = lanes_mul(lanes_load(joint->rows[2]), weight);
        for (int i = 1; i < SKELETAL_WEIGHTS && vertex->weights[i] > 0; i++) {
            joint = &palette[vertex->joints[i]];
            weight = lanes_all(vertex->weights[i]);
            x = lanes_mul_add(lanes_load(joint->rows[0]), weight, x);
            y = lanes_mul_add(lanes_load(joint->rows[1]), weight, y);
            z = lanes_mul_add(lanes_load(joint->rows[2]), weight, z);
        }
        const LaneSquare axes = lanes_transpose(x, y, z, z);
        const Vec3 p = vertex->position, n = vertex->normal;
        const Lanes position = lanes_add(lanes_mul_add(axes.x, lanes_all(p.x), lanes_mul(axes.y, lanes_all(p.y))),
                                         lanes_mul_add(axes.z, lanes_all(p.z), axes.w));
        const Lanes normal = lanes_mul_add(axes.z, lanes_all(n.z),
                                           lanes_mul_add(axes.x, lanes_all(n.x), lanes_mul(axes.y, lanes_all(n.y))));
        memcpy(&out->position, &position, sizeof out->position);
        memcpy(&out->normal, &normal, sizeof out->normal);
    }
}

/* Leaves the normals alone. */
static void blend_keyframes(const Skeletal *skeletal, CyclePoint pose, SkinnedVertex *out)
{
    const size_t count = skeletal->vertex_count;
    const KeyframePoint *from = skeletal->keyframes + pose.previous * count,
                        *to = skeletal->keyframes + pose.current * count;
    for (size_t i = 0; i < count; i++)
        out[i].position = vec3_lerp(keyframe_position(from[i]), keyframe_position(to[i]), pose.blend);
}

bool skin_positions(SkinScratch *scratch, const Skeletal *skeletal, CyclePoint pose)
{
    if (!array_reserve(&scratch->palette, skeletal->joint_count) ||
        !array_reserve(&scratch->vertices, skeletal->vertex_count))
        return false;
    if (skeletal->keyframes) {
        blend_keyframes(skeletal, pose, scratch->vertices.items);
    } else {
        pose_palette(skeletal, pose, scratch->palette.items);
        skin_vertices(skeletal, scratch->palette.items, scratch->vertices.items);
    }
    return true;
}

static bool comes_within(Vec3 start, Vec3 travel, float radius)
{
    const float nearest = float_clamp(-vec3_dot(start, travel) / vec3_dot(travel, travel), 0, 1);
    return vec3_length(vec3_add_scaled(start, travel, nearest)) <= radius;
}

/* Möller and Trumbore's test. `shares` are those of the three corners at the place that is hit. */
static bool cross_triangle(const Vec3 corners[3], Vec3 start, Vec3 travel, float *fraction, Vec3 *shares)
{
    const float slack = 1e-5f; /* so that no ray slips between two triangles */
    const Vec3 first = vec3_sub(corners[1], corners[0]), second = vec3_sub(corners[2], corners[0]);
    const Vec3 across = vec3_cross(travel, second), offset = vec3_sub(start, corners[0]);
    const float volume = vec3_dot(first, across);
    const float u = vec3_dot(offset, across) / volume;
    if (!(u >= -slack && u <= 1 + slack))
        return false;
    const Vec3 along = vec3_cross(offset, first);
    const float v = vec3_dot(travel, along) / volume;
    *fraction = vec3_dot(second, along) / volume;
    *shares = vec3(1 - u - v, u, v);
    return v >= -slack && u + v <= 1 + slack && *fraction >= 0 && *fraction <= 1;
}

bool skin_trace(SkinScratch *scratch, const Skeletal *skeletal, CyclePoint pose, Vec3 start, Vec3 end, SkinHit *hit)
{
    const Vec3 travel = vec3_sub(end, start);
    if (!comes_within(start, travel, skeletal->radius * blend_reach) || !skin_positions(scratch, skeletal, pose))
        return false;

    bool found = false;
    for (uint32_t triangle = 0; triangle < skeletal->triangle_count; triangle++) {
        const uint32_t *indices = skeletal->indices + 3 * (size_t)triangle;
        Vec3 corners[3], shares;
        float fraction;
        for (int i = 0; i < 3; i++)
            corners[i] = scratch->vertices.items[indices[i]].position;
        if (!cross_triangle(corners, start, travel, &fraction, &shares) || (found && fraction >= hit->fraction))
            continue;
        const Vec3 normal = vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[1], corners[0]));
        const int nearest = shares.x >= shares.y && shares.x >= shares.z ? 0 : shares.y >= shares.z ? 1 : 2;
        *hit = (SkinHit){fraction, vec3_normalize(vec3_scale(normal, vec3_dot(normal, travel) > 0 ? -1 : 1)), triangle,
                         skeletal->vertices[indices[nearest]].joints[0]};
        found = true;
    }
    return found;
}

void skin_scratch_free(SkinScratch *scratch)
{
    array_free(&scratch->palette);
    array_free(&scratch->vertices);
}
