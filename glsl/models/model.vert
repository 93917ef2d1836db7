// MDL, MD3 and skeletal models. They differ only in how a vertex is posed.
#include "frame.glsl"
#define VARYING centroid out
#include "model_varyings.glsl"

// ModelInstance, in renderer_gl/models/model_instance.h.
layout(location = 5) in vec4 clip_x;
layout(location = 6) in vec4 clip_y;
layout(location = 7) in vec4 clip_w;
layout(location = 8) in vec4 light_alpha;
layout(location = 9) in vec4 direction_brightest;
layout(location = 10) in vec4 pose_dyes;

vec3 unit(vec3 normal)
{
    return normal * inversesqrt(max(dot(normal, normal), 1e-12));
}

#if KEYFRAMES
layout(location = 0) in uvec3 point_place;

uniform usampler2D poses;
uniform sampler2D normals;

uvec4 point_of_pose(float start)
{
    int at = int(start) + int(point_place.x);
    return texelFetch(poses, ivec2(at & 1023, at >> 10), 0);
}

vec3 normal_of(uvec4 pose)
{
    return texelFetch(normals, ivec2(int(pose.w) & 255, int(pose.w) >> 8), 0).xyz;
}

void pose(out vec3 position, out vec3 normal, out vec2 place)
{
    uvec4 from = point_of_pose(pose_dyes.x);
    uvec4 to = point_of_pose(pose_dyes.y);
    position = mix(vec3(ivec3(from.xyz)), vec3(ivec3(to.xyz)), pose_dyes.z);
    normal = mix(normal_of(from), normal_of(to), pose_dyes.z);
    place = uintBitsToFloat(point_place.yz);
}
#elif SKELETON
layout(location = 0) in vec4 position_normal;
layout(location = 1) in vec4 normal_place;
layout(location = 3) in vec4 joints;
layout(location = 4) in vec4 weights;

layout(std140) uniform Palettes {
#if WIDE_BLOCK
    vec4 rows[4096];
#else
    vec4 rows[1024];
#endif
};

mat3x4 weighted_joint(float joint, float weight)
{
    int at = int(pose_dyes.x + 3.0 * joint);
    return mat3x4(rows[at], rows[at + 1], rows[at + 2]) * weight;
}

void pose(out vec3 position, out vec3 normal, out vec2 place)
{
    // The largest weight comes first, and most vertices have only one or two.
    mat3x4 matrix = weighted_joint(joints.x, weights.x);
    if (weights.y > 0.0)
        matrix += weighted_joint(joints.y, weights.y);
    if (weights.z > 0.0)
        matrix += weighted_joint(joints.z, weights.z);
    if (weights.w > 0.0)
        matrix += weighted_joint(joints.w, weights.w);
    position = vec4(position_normal.xyz, 1.0) * matrix;
    normal = unit(vec4(position_normal.w, normal_place.xy, 0.0) * matrix);
    place = normal_place.zw;
}
#else
layout(location = 0) in vec3 own_position;
layout(location = 1) in vec2 own_place;
layout(location = 2) in vec3 own_normal;

void pose(out vec3 position, out vec3 normal, out vec2 place)
{
    position = own_position;
    normal = unit(own_normal);
    place = own_place;
}
#endif

#if PER_PIXEL
// The instance holds only the transform to clip space, so the world-space axes are recovered from that.
void place_in_world(vec3 clip, vec3 normal)
{
    mat3 to_world = mat3(frame.right.xyz * frame.right.w, frame.up.xyz * frame.up.w, frame.forward.xyz);
    mat3 axes = to_world * transpose(mat3(clip_x.xyz, clip_y.xyz, clip_w.xyz));
    vec3 unscale = inversesqrt(vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])) + 1e-20);
    from_eye = to_world * clip;
    world_normal = axes * (normal * unscale);
    to_baked_light = axes * (unit(direction_brightest.xyz) * unscale);
}
#endif

#if !SHADOW && !WIRE
void light_vertex(vec3 normal)
{
    // The lit side takes up to twice the light, and the far side keeps most of it.
    float facing = dot(normal, direction_brightest.xyz);
    float shade = 1.0 + max(facing, facing * (13.0 / 44.0));
    vec3 light = max(light_alpha.rgb, 1e-6);
    float sum = light.r + light.g + light.b;
    light_sum = sum * min(shade, direction_brightest.w / min(min(light.r, light.g), light.b));
    vec3 fields = vec3(floor(light.rg * (1023.0 / sum) + 0.5), direction_brightest.w - 1.0);
    light_hue = dot(fields, vec3(1.0, 1024.0, 1024.0 * 1024.0)) + 0.5;
}
#endif

void main()
{
    vec3 position, normal;
    vec2 place;
    pose(position, normal, place);
    vec4 whole = vec4(position, 1.0);
    float depth = dot(clip_w, whole);
    gl_Position = vec4(dot(clip_x, whole), dot(clip_y, whole), depth + frame.clip_rows[2].w, depth);

#if SHADOW
    darkness = light_alpha.a;
#elif !WIRE
    light_vertex(normal);
    skin_place = place;
#if BLENDED
    entity_alpha = light_alpha.a;
#endif
#if PER_PIXEL
    place_in_world(gl_Position.xyw, normal);
#endif
#if DYED
    dyes = vec2(floor(pose_dyes.w / 16.0), mod(pose_dyes.w, 16.0));
#endif
#endif
}
