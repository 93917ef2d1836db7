// How light meets a surface under r_pixellight, for brushes and models alike. See renderer_gl/lighting/pixel_lights.h.
#include "frame.glsl"
#include "light_slabs.glsl"

// All vectors are along the world's axes, or for baked light alone along any others.
struct Surface {
    vec3 place;  // from the eye
    vec3 face;   // the geometric normal
    vec3 normal; // the normal from the normal map
    float gloss;
};

// The strength of highlights, their exponent, and the share of the diffuse light that is given up for them.
uniform vec3 gloss;

Surface smooth_surface(vec3 place, vec3 face)
{
    return Surface(place, face, face, 0.0);
}

// `axes` are right, up and out in the image. Filtering shortens a normal, so it is normalised again.
Surface bumped_surface(vec3 place, mat3 axes, vec4 texel)
{
    vec3 normal = axes * (texel.xyz - 128.0 / 255.0);
    return Surface(place, axes[2], normal * inversesqrt(dot(normal, normal) + 1e-9), texel.a);
}

// The halfway vector is the sum of two unit vectors, so its products follow from theirs.
float halfway_cosine(vec3 normal, vec3 place, vec3 to_light)
{
    vec3 to_eye = -normalize(place);
    float cosine = (dot(normal, to_light) + dot(normal, to_eye)) * inversesqrt(2.00001 + 2.0 * dot(to_light, to_eye));
    return clamp(cosine, 1e-6, 1.0);
}

// The Blinn-Phong specular term.
float highlight(Surface surface, vec3 to_light)
{
#if BUMPED
    return surface.gloss * gloss.x * pow(halfway_cosine(surface.normal, surface.place, to_light), gloss.y);
#else
    return 0.0;
#endif
}

// Baked light already includes the flat surface's angle, so the normal map only scales it: a slope gains what the
// opposite slope loses, and the mean stays. Much of that light has bounced, so it reaches even slopes that face away.
void direct_baked_light(Surface surface, vec3 to_light, inout vec3 light, inout vec3 shine)
{
    float level = dot(surface.face, to_light);
    float facing = clamp(4.0 * level, 0.0, 1.0);
    shine += light * (highlight(surface, to_light) * facing);
    // Where highlights gather, the diffuse light gives up about as much as they add, so the view is no brighter.
    float gathered = pow(halfway_cosine(surface.face, surface.place, to_light), 0.5 * gloss.y);
    light *= 1.0 - gloss.z * gathered * facing;
    light *= max(1.0 + dot(surface.normal, to_light - surface.face * level) / max(level, 0.5), 0.25);
}

#if ONE_LIGHT || LIGHT_LIST
uniform vec4 pixel_lights[ONE_LIGHT == 1 ? 4 : 128]; // LightUniform in renderer_gl/lighting/pixel_lights.c
uniform sampler2DArrayShadow shadow_maps;

// `map` is the layer, the share of it in use, and half a side's width. The sides are laid out in shadow_plan.h.
float unshadowed(vec3 from_light, vec3 map)
{
    vec3 size = abs(from_light);
    vec4 side = size.y >= size.z ? vec4(from_light.yzx, 1.5) : vec4(from_light.zxy, 2.5);
    side = size.x >= max(size.y, size.z) ? vec4(from_light, 0.5) : side;
    float nearness = 1.0 / side.x;
    vec2 place = vec2(-side.y * nearness, side.z * abs(nearness)) * map.z + vec2(side.w, side.x < 0.0 ? 1.5 : 0.5);
    float depth = 1.0 + 0.5 * frame.clip_rows[2].w * abs(nearness);
    return texture(shadow_maps, vec4(place * map.y * vec2(1.0 / 3.0, 0.5), map.x, depth));
}

void add_light(int at, Surface surface, float fill, float lift, inout vec3 light, inout vec3 shine)
{
    vec4 sphere = pixel_lights[at];
    vec3 offset = sphere.xyz - surface.place;
    float squared = dot(offset, offset) + 1e-3;
    if (squared >= sphere.w * sphere.w)
        return;
    vec4 colour = pixel_lights[at + 1];
    float nearness = inversesqrt(squared), away = squared * nearness;
    vec3 to_light = offset * nearness;
    float strength = sphere.w - away;
    if (colour.w >= 0.0) {
        vec4 cone = pixel_lights[at + 2], map = pixel_lights[at + 3];
        strength *= clamp(dot(cone.xyz, to_light) + cone.w, 0.0, 1.0);
        if (colour.w > 0.0)
            strength *= mix(1.0, unshadowed(surface.face * (away * map.w + lift) - offset, map.xyz), colour.w);
    }
    // A normal map catches no light that comes from behind its face.
    float facing = clamp(8.0 * dot(surface.face, to_light), 0.0, 1.0);
    light += colour.rgb * (strength * (facing * max(dot(surface.normal, to_light), 0.0) + fill));
#if BUMPED
    shine += colour.rgb * (strength * facing * highlight(surface, to_light));
#endif
}
#endif

#if LIGHT_LIST
uniform uvec3 slab_masks[64];
uniform vec3 slab_axes[2]; // scales, then offsets

uint lights_near(vec3 place)
{
    ivec3 slabs = ivec3(clamp(place * slab_axes[0] + slab_axes[1], 0.0, 63.0));
    return slab_masks[slabs.x].x & slab_masks[slabs.y].y & slab_masks[slabs.z].z;
}
#endif

// A surface takes the share `fill` of a light whichever way it faces. Its shadows are looked up `lift` units off it.
void add_lights(Surface surface, float fill, float lift, inout vec3 light, inout vec3 shine)
{
#if ONE_LIGHT
    add_light(0, surface, fill, lift, light, shine);
#elif LIGHT_LIST
    for (uint bits = lights_near(surface.place); bits != 0u;)
        add_light(4 * take_lowest_bit(bits), surface, fill, lift, light, shine);
#endif
}
