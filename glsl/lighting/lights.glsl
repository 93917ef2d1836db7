// Dynamic lights on brushes. renderer_gl/lighting/dynamic_lights.h describes the data.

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
const int SLABS = 80;

layout(std140) uniform Lights {
    vec4 slab_origin; // w: how many groups of 128 lights there are
    vec4 slab_scale;
    uvec4 masks[2 * 3 * SLABS];
    vec4 records[2 * 256];
} lights;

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
    ivec3 slabs = ivec3(clamp((place - lights.slab_origin.xyz) * lights.slab_scale.xyz, 0.0, float(SLABS - 1)));
    slabs += ivec3(0, SLABS, 2 * SLABS);
    vec3 luxels = light * (1.0 / LUXEL);
    for (int group = 0; group < int(lights.slab_origin.w); group++, slabs += 3 * SLABS) {
        uvec4 words = lights.masks[slabs.x] & lights.masks[slabs.y] & lights.masks[slabs.z];
        for (int first = 128 * group; words != uvec4(0u); first += 32, words = uvec4(words.yzw, 0u)) {
            for (uint bits = words.x; bits != 0u && has_room(luxels);) {
                // A power of two's exponent, as a float, is the number of its bit.
                uint rest = bits & (bits - 1u);
                int record = 2 * (first + (floatBitsToInt(float(bits - rest)) >> 23) - 127);
                luxels += one_light(lights.records[record], lights.records[record + 1], place, normal);
                bits = rest;
            }
        }
    }
    return luxels * LUXEL;
}
#endif
