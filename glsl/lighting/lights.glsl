// Dynamic lights on brushes. renderer_gl/lighting/dynamic_lights.h describes the data.
#include "light_slabs.glsl"

// Light makes a texture at most this many times as bright, unless the map's lightmaps are HDR.
const float OVERBRIGHT = 2.0;
const float LUXEL = OVERBRIGHT / 255.0;

#if FEW_LIGHTS || MANY_LIGHTS
// Quake's falloff, in luxels: the radius, less the distance to the surface's plane, less the distance along that plane.
// The cut-off at the minimum light is spread over the 16 units that a lightmap would blur it by.
vec3 one_light(vec4 sphere, vec4 colour, vec3 place, vec3 normal)
{
    vec3 to_light = sphere.xyz - place;
    float height = dot(to_light, normal);
    float strength = sphere.w - abs(height) - sqrt(max(dot(to_light, to_light) - height * height, 0.0));
    return colour.rgb * (max(strength, 0.0) * clamp((strength - colour.w) * (1.0 / 16.0) + 0.5, 0.0, 1.0));
}
#endif

#if FEW_LIGHTS
layout(std140) uniform Lights {
    vec4 few[4];
} lights;

vec3 add_dynamic_light(vec3 light, vec3 place, vec3 normal)
{
    vec3 sum = one_light(lights.few[0], lights.few[1], place, normal) +
               one_light(lights.few[2], lights.few[3], place, normal);
    return light + sum * LUXEL;
}
#elif MANY_LIGHTS
#include "light_block.glsl"

// Whether more light would still show on a surface that has this many luxels of it.
bool has_room(vec3 luxels)
{
#if HDR
    return true;
#else
    return min(luxels.r, min(luxels.g, luxels.b)) < OVERBRIGHT / LUXEL;
#endif
}

vec3 add_dynamic_light(vec3 light, vec3 place, vec3 normal)
{
    ivec4 slabs = ivec4(clamp(slab_place, 0.0, lights.counts.y - 1.0));
    slabs += (ivec4(slab_tables) >> ivec4(0, 4, 8, 12) & 15) * MASKS;
    vec3 luxels = light * (1.0 / LUXEL);
    for (int group = 0; group < int(lights.counts.x); group++, slabs += MASKS / 2) {
        uvec4 words = lights.masks[slabs.x] & lights.masks[slabs.y] & lights.masks[slabs.z] & lights.masks[slabs.w];
        for (int first = 128 * group; words != uvec4(0u); first += 32, words = uvec4(words.yzw, 0u)) {
            for (uint bits = words.x; bits != 0u && has_room(luxels);) {
                int record = 2 * (first + take_lowest_bit(bits));
                luxels += one_light(lights.records[record], lights.records[record + 1], place, normal);
            }
        }
    }
    return luxels * LUXEL;
}
#endif
