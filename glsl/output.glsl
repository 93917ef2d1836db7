// How a fragment shader ends. Each shader applies fog, tint and gamma itself, so that they need no pass of their own.
#include "frame.glsl"

layout(location = 0) out vec4 out_colour;
#if OIT
layout(location = 1) out vec4 out_weight;
layout(location = 2) out vec4 out_added;
#endif

// The part of an opaque surface's colour that needs no light. A shader that has any sets it before it emits.
vec3 own_light = vec3(0.0);

float fragment_depth()
{
    return 1.0 / gl_FragCoord.w;
}

// Writes a finished, premultiplied colour. With an alpha of 0 it is added to the picture.
void emit_finished(vec4 colour)
{
#if OIT
    // GL 3.3 has one blend function for all targets: colours are summed, and alphas multiply what shows through.
    // Whatever exceeds the alpha is added light, which covers nothing and so is kept out of the weighted mean.
    float nearness = clamp(256.0 * gl_FragCoord.w, 1.0 / 32.0, 8.0);
    float weight = nearness * nearness;
    vec3 covering = min(colour.rgb, colour.a);
    out_colour = vec4(covering * weight, colour.a);
    out_weight = vec4(colour.a * weight, 0.0, 0.0, 0.0);
    out_added = vec4(colour.rgb - covering, 0.0);
#else
    out_colour = colour;
#endif
}

// Up to half a step of eight bits either way, in a pattern that is even over any few pixels.
vec3 dither(vec3 colour)
{
#if DITHER
    return colour + (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.98 / 255.0);
#else
    return colour;
#endif
}

// Writes a lit colour that is not premultiplied.
void emit(vec3 colour, float alpha)
{
    emit_finished(vec4(min(dither(finish(colour, fragment_depth())), 1.0) * alpha, alpha));
}

void emit_opaque(vec3 colour)
{
    out_colour = vec4(dither(finish(colour, fragment_depth())), 1.0);
#if BLOOM
    // Alpha falls with the strength of the glow: see renderer_gl/post/bloom_pass.c.
    out_colour.a -= max(max(own_light.r, own_light.g), own_light.b) * fog_clearness(fragment_depth());
#endif
}

void emit_wire()
{
    out_colour = vec4(1.0);
}
