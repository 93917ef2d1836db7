#define VARYING in
#include "brush.glsl"
#include "output.glsl"

uniform sampler2DArray colours;

#if SKY || REFLECTIVE
#include "sky.glsl"
#endif

#if WIRE

void main()
{
    emit_wire();
}

#elif SKY && GLOW

uniform sampler2D sky_room; // finished, and seen through the same frustum

void main()
{
    vec4 clip = project_offset(from_eye);
    out_colour = textureLod(sky_room, 0.5 + 0.5 * clip.xy / clip.w, 0.0);
}

#elif SKY

void main()
{
    out_colour = vec4(apply_tone(sky_colour(from_eye)), 1.0);
}

#else
#include "lights.glsl"
#include "palette.glsl"

uniform sampler2DArray lightmaps;
uniform sampler2DArray glows;
uniform sampler2D shades;

#if LIGHTMAP > 0
vec4 luxel(sampler2DArray atlas, float layer)
{
    return texture(atlas, vec3(lightmap_place, face.y + layer));
}
#endif

vec3 blend_styles(sampler2DArray atlas)
{
#if LIGHTMAP == 0
    return vec3(1.0);
#elif LIGHTMAP == 1
    return luxel(atlas, 0.0).rgb * face.z;
#elif LIGHTMAP == 2
    return luxel(atlas, 0.0).rgb * style_values.x + luxel(atlas, 1.0).rgb * style_values.y;
#else
    return style_values * mat3x4(luxel(atlas, 0.0), luxel(atlas, 1.0), luxel(atlas, 2.0));
#endif
}

#if PER_PIXEL
#include "interaction.glsl"

uniform sampler2DArray normal_map;
uniform sampler2DArray directions;

void light_pixel(vec3 place, inout vec3 light, inout vec3 shine)
{
#if BUMPED
#if TANGENT_SPACE
    const mat3 axes = mat3(1.0);
#else
    mat3 axes = mat3(texture_right, texture_up, world_normal);
#endif
    Surface surface = bumped_surface(from_eye, axes, texture(normal_map, place));
#else
    Surface surface = smooth_surface(from_eye, world_normal);
#endif
#if DIRECTED
    direct_baked_light(surface, axes * normalize(blend_styles(directions) + vec3(0.0, 0.0, 1e-4)), light, shine);
#endif
    add_lights(surface, 0.0, 0.0, light, shine);
}
#endif

#if REFLECTIVE
#include "reflection.glsl"
#endif

// `shine` is specular light, which the texture's colour does not tint.
vec3 gather_light(vec3 place, inout vec3 shine)
{
    vec3 light = blend_styles(lightmaps);
#if PER_PIXEL
    light_pixel(place, light, shine);
#endif
#if DYNAMIC_LIGHTS
    light = add_dynamic_light(light, world_place, world_normal);
#endif
#if !HDR
    light = min(light, OVERBRIGHT);
#endif
#if ADJUSTED
    light = mix(min(light, brushes.switches.x), vec3(1.0), brushes.switches.z);
#endif
#if MOVING
    light *= tint;
#endif
    return light;
}

#if SOFTWARE
vec3 surface_colour(vec3 place, vec3 light)
{
    float index = texture(colours, place).r;
#if FENCE
    if (index > 254.5 / 255.0)
        discard;
#endif
#if LIGHTMAP > 0
    return shade_index(shades, index, light);
#else
    return texelFetch(shades, ivec2(int(index * 255.0 + 0.5), 0), 0).rgb;
#endif
}
#else
vec3 surface_colour(vec3 place, vec3 light)
{
    vec4 texel = texture(colours, place);
#if GLOW
    vec3 glow = texture(glows, place).rgb;
#else
    vec3 glow = vec3(0.0);
#endif
#if FENCE
    if (texel.a < 0.666)
        discard;
#elif !LIQUID
    // Alpha is the share of the colour that is not fullbright.
    glow += texel.rgb - texel.rgb * texel.a;
    texel.rgb *= texel.a;
#endif
#if LIQUID
    own_light = glow + texel.rgb - texel.rgb * texel.a;
#else
    own_light = glow;
#endif
#if ADJUSTED
    glow *= mix(light, vec3(1.0), brushes.switches.y);
#endif
    return texel.rgb * light + glow;
}
#endif

void main()
{
    vec2 place = texture_place;
#if LIQUID
    place += 0.125 * sin(place.yx * 3.14159265 + brushes.motion.x);
#endif
    vec3 shine = vec3(0.0);
    vec3 light = gather_light(vec3(place, face.x), shine);
    vec3 colour = surface_colour(vec3(place, face.x), light);
#if BUMPED
    colour += shine;
#endif
#if ADJUSTED && LIGHTMAP > 0
    colour = mix(colour, 0.5 * light, brushes.switches.w);
#endif
#if REFLECTIVE
    emit_reflective(colour, textureLod(colours, vec3(place, face.x), 16.0).rgb * light, BLENDED == 1 ? face.w : 1.0);
#elif BLENDED
    emit(colour, face.w);
#else
    emit_opaque(colour);
#endif
}

#endif
