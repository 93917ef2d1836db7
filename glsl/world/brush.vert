#define VARYING out
#include "brush.glsl"
#include "brush_vertex.glsl"
#if MANY_LIGHTS
#include "light_block.glsl"
#endif

layout(std140) uniform Styles {
    vec4 values[64];
} style_table;

uniform vec4 material; // an animation's scale and layer, and a liquid's alpha

#if MOVING
uniform samplerBuffer records;
uniform ivec2 placement; // the directory of parts, or else -1 and the first instance's record

int find_record()
{
    if (placement.x < 0)
        return placement.y + 4 * gl_InstanceID;
    int part = vertex_part();
    return int(texelFetch(records, placement.x + (part >> 2))[part & 3]);
}
#endif

// Doubled, since a luxel of 128 shows a texture as it is.
float style_value(int slot)
{
    int index = vertex_style(slot);
    return 2.0 * style_table.values[index >> 2][index & 3];
}

#if BUMPED
// Undoes normal_map_pack_axes in renderer_gl/lighting/normal_maps.c.
mat2x3 texture_axes()
{
    vec3 outwards = normalize(normal.xyz);
    vec3 first = normalize(cross(abs(normal.z) > 100.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0), outwards));
    float turn = normal.w * (3.14159265 / 64.0);
    vec3 right = first * cos(turn) + cross(outwards, first) * sin(turn);
    return mat2x3(right, cross(outwards, right) * (normal.w < 0.0 ? -1.0 : 1.0));
}
#endif

void main()
{
    vec3 place = vertex_position(), direction = normal.xyz;
    face = vec4(vertex_layers() + vec2(material.z, 0.0), 0.0, material.w);
#if MOVING
    int record = find_record();
    mat3x4 rows = mat3x4(texelFetch(records, record), texelFetch(records, record + 1), texelFetch(records, record + 2));
    place = vec4(place, 1.0) * rows;
    direction = vec4(direction, 0.0) * rows;
    vec4 look = texelFetch(records, record + 3);
    tint = look.rgb;
#if BLENDED
    face.w = look.a > 0.0 ? look.a : face.w;
#endif
#endif
    gl_Position = project(place);
    texture_place = vertex_texture_place() * material.xy;

#if LIGHTMAP > 0
    lightmap_place = vertex_lightmap_place();
    face.z = style_value(0);
#endif
#if LIGHTMAP == 2
    style_values = vec4(face.z, style_value(1), 0.0, 0.0);
#elif LIGHTMAP == 3
    style_values = vec4(face.z, style_value(1), style_value(2), style_value(3));
#endif
#if REFLECTIVE
    mirror = vec2(step(0.9, normalize(direction).z), BUMPED == 1 ? 0.0 : normal.w / 127.0);
#endif
#if SKY || PER_PIXEL || REFLECTIVE
    from_eye = place - frame.eye.xyz;
#endif
#if DYNAMIC_LIGHTS
    world_place = place;
#endif
#if (DYNAMIC_LIGHTS || PER_PIXEL) && !TANGENT_SPACE
    world_normal = normalize(direction);
#endif
#if MANY_LIGHTS
    ivec4 directions = slab_directions(world_normal);
    slab_place = find_slabs(place, directions);
    slab_tables = directions.x | directions.y << 4 | directions.z << 8 | directions.w << 12;
#endif
#if BUMPED
    mat2x3 axes = texture_axes();
#if MOVING
    axes = transpose(mat3(rows)) * axes;
#endif
#if TANGENT_SPACE
    from_eye *= mat3(normalize(axes[0]), normalize(axes[1]), normalize(direction));
#else
    texture_right = normalize(axes[0]);
    texture_up = normalize(axes[1]);
#endif
#endif
}
