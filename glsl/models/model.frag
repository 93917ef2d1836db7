// The switches are those of model_skin.h, model_pass.c and pixel_lights.h in renderer_gl.
#include "output.glsl"
#include "palette.glsl"
#define VARYING centroid in
#include "model_varyings.glsl"

#if SHADOW
void main()
{
    emit(vec3(0.0), darkness);
}
#elif WIRE
void main()
{
    emit_wire();
}
#else
uniform sampler2D skin;
uniform sampler2D glow;
uniform sampler2D dye;
uniform sampler2D colours; // the palette, or for the software look its shades

const vec2 SHIRT_AND_PANTS = vec2(1.0, 6.0);

vec3 limit_light(vec3 light)
{
    return min(light, light_hue >= 1024.0 * 1024.0 ? 2.0 : 1.0);
}

vec3 vertex_light()
{
    vec2 shares = vec2(ivec2(int(light_hue)) >> ivec2(0, 10) & 1023) * (1.0 / 1023.0);
    return limit_light(vec3(shares, max(1.0 - shares.r - shares.g, 0.0)) * light_sum);
}

// The rows in the second half of the palette run from bright to dark.
float index_in_row(float row, float shade)
{
    return 16.0 * row + (row < 7.5 ? shade : 15.0 - shade);
}

#if SOFTWARE
vec4 lit_skin(vec3 falling)
{
    float index = floor(texture(skin, fract(skin_place)).r * 255.0 + 0.5);
    float alpha = index > 254.5 ? 0.0 : 1.0;
#if DYED
    float row = floor(index / 16.0);
    if (row == SHIRT_AND_PANTS.x || row == SHIRT_AND_PANTS.y)
        index = index_in_row(row == SHIRT_AND_PANTS.x ? dyes.x : dyes.y, index - 16.0 * row);
#endif
    return vec4(shade_index(colours, index / 255.0, falling), alpha);
}
#else
#if DYED
vec3 colour_in_row(float row, float shade)
{
    return texture(colours, vec2((index_in_row(row, shade) + 0.5) / 256.0, 0.5)).rgb;
}

// Takes a garment's own colour out of a filtered texel, and puts the player's in. A replacement keeps its detail.
vec3 dye_change(float own_row, float row, float share, float shade)
{
    shade = min(15.0 * shade / max(share, 1.0 / 255.0), 15.0);
    return (colour_in_row(row, shade) - colour_in_row(own_row, shade)) * share;
}
#endif

vec4 lit_skin(vec3 falling)
{
#if BLANK
    vec4 texel = vec4(1.0);
#else
    vec4 texel = texture(skin, skin_place);
#endif
#if DYED
    vec4 garments = texture(dye, skin_place);
    texel.rgb += dye_change(SHIRT_AND_PANTS.x, dyes.x, garments.r, garments.b) +
                 dye_change(SHIRT_AND_PANTS.y, dyes.y, garments.g, garments.a);
    texel.rgb = max(texel.rgb, 0.0);
#endif
#if MASKED
    own_light = texel.rgb - texel.rgb * texel.a;
    texel.rgb *= mix(vec3(1.0), falling, texel.a);
#elif GLOW
    vec4 added = texture(glow, skin_place);
    own_light = added.rgb;
    texel.rgb = texel.rgb * falling * added.a + added.rgb;
#else
    texel.rgb *= falling;
#endif
    return texel;
}
#endif

#if PER_PIXEL
#include "interaction.glsl"

// A model is small and round, so some light finds its way to the far side. Its normals are smoother than its faces.
const float FILL = 0.2;
const float SHADOW_LIFT = 1.5;

#if BUMPED
uniform sampler2D normal_map;

// The tangent frame comes from screen-space derivatives of the skin coordinates, so no model needs tangents.
Surface find_surface(vec3 face)
{
    vec3 along_x = cross(dFdy(from_eye), face), along_y = cross(face, dFdx(from_eye));
    vec2 step_x = dFdx(skin_place), step_y = dFdy(skin_place);
    float way = dot(along_x, dFdx(from_eye)) < 0.0 ? -1.0 : 1.0;
    vec3 right = along_x * step_x.s + along_y * step_y.s, down = along_x * step_x.t + along_y * step_y.t;
    right *= way * inversesqrt(dot(right, right) + 1e-30);
    down *= way * inversesqrt(dot(down, down) + 1e-30);
    return bumped_surface(from_eye, mat3(right, -down, face), texture(normal_map, skin_place));
}
#else
Surface find_surface(vec3 face)
{
    return smooth_surface(from_eye, face);
}
#endif

vec4 shaded_skin()
{
    Surface surface = find_surface(world_normal * inversesqrt(dot(world_normal, world_normal) + 1e-9));
    vec3 falling = vertex_light(), shine = vec3(0.0);
#if DIRECTED
    direct_baked_light(surface, to_baked_light, falling, shine);
#endif
    add_lights(surface, FILL, SHADOW_LIFT, falling, shine);
    return lit_skin(limit_light(falling)) + vec4(shine, 0.0);
}
#else
vec4 shaded_skin()
{
    return lit_skin(vertex_light());
}
#endif

void main()
{
    vec4 colour = shaded_skin();
#if HOLES && !SOFT
    if (colour.a < 0.666)
        discard;
#endif
#if SOFT
    emit(colour.rgb, entity_alpha * colour.a);
#elif BLENDED
    emit(colour.rgb, entity_alpha);
#else
    emit_opaque(colour.rgb);
#endif
}
#endif
