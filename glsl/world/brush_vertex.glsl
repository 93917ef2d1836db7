// A vertex of a brush: BrushVertex, in renderer_gl/world/brush_mesh.c. A GPU fetches an attribute in the same time
// however little is in it, so all that most variants need is packed into two.

layout(location = 0) in uvec4 first_words;
layout(location = 1) in uvec4 second_words;
layout(location = 2) in vec4 normal;

vec3 vertex_position()
{
    return uintBitsToFloat(first_words.xyz);
}

vec2 vertex_texture_place()
{
    return uintBitsToFloat(uvec2(first_words.w, second_words.x));
}

vec2 vertex_lightmap_place()
{
    return vec2(ivec2(second_words.y & 65535u, second_words.y >> 16)) * (1.0 / 65535.0);
}

// The texture's, then the lightmap's.
vec2 vertex_layers()
{
    return vec2(ivec2(second_words.z & 255u, second_words.z >> 8 & 255u));
}

int vertex_part()
{
    return int(second_words.z >> 16);
}

int vertex_style(int slot)
{
    return int(second_words.w >> (8 * slot) & 255u);
}
