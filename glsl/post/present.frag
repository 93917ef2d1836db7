// Copies a view that was drawn into a texture to the window, with the underwater ripple if WARP is set.
// With PALETTE, each pixel becomes a colour of the palette, and only then gets its tint, contrast and gamma.
#include "frame.glsl"

uniform sampler2D view;
uniform float warp_phase;

noperspective in vec2 place;

layout(location = 0) out vec4 out_colour;

#if PALETTE
uniform sampler3D colour_cube; // see renderer_gl/post/colour_cube.c
uniform vec4 tone;
uniform float dither_strength;

vec3 keep_to_palette(vec3 colour)
{
    // The pattern follows the view's own pixels, which r_scale enlarges.
    float pattern = fract(dot(floor(place * frame.screen.xy), vec2(0.7548777, 0.5698403))) - 0.5;
    vec3 steps = clamp(sqrt(colour) + pattern * dither_strength, 0.0, 1.0) * float(textureSize(colour_cube, 0).x - 1);
    vec4 cell = texelFetch(colour_cube, ivec3(steps + 0.5), 0);
    // With no dither, a cell that cannot tell two colours of the palette apart lets the colormap's choice through.
    vec3 nearest = cell.a > 0.5 && dither_strength == 0.0 ? colour : cell.rgb;
    return apply_gamma(nearest * tone.w + tone.xyz);
}
#endif

void main()
{
    vec2 from = place;
#if WARP
    // The software renderer's waves at 320 by 200: 128 pixels long and 3 high, on a picture enlarged to make room.
    vec2 shape = vec2(frame.screen.x / frame.screen.y, 1.0);
    vec2 height = (3.0 / 400.0) / shape;
    vec2 wave = sin((place * shape).yx * (6.2831853 * 200.0 / 128.0) + warp_phase);
    from = mix(height, 1.0 - height, place) + wave * height;
#endif
    out_colour = textureLod(view, from, 0.0); // with the alpha that bloom goes by
#if PALETTE
    out_colour.rgb = keep_to_palette(out_colour.rgb);
#endif
}
