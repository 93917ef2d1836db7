// How a fragment shader ends. Each shader applies fog, tint and gamma itself, so that they need no pass of their own.
#include "frame.glsl"

#if GLOWING
layout(location = 0, index = 0) out vec4 out_colour;
layout(location = 0, index = 1) out vec4 out_cover; // the share of the picture's colour, and of its alpha, that is lost
#else
layout(location = 0) out vec4 out_colour;
#endif
#if OIT
layout(location = 1) out vec4 out_weight;
layout(location = 2) out vec4 out_added;
#endif

// The part of a surface's colour that needs no light. A shader that has any sets it before it emits.
vec3 own_light = vec3(0.0);

float fragment_depth()
{
    return 1.0 / gl_FragCoord.w;
}

float largest(vec3 colour)
{
    return max(max(colour.r, colour.g), colour.b);
}

// The window's alpha falls by this much: see renderer_gl/post/bloom_pass.c.
float own_glow()
{
    return largest(own_light) * fog_clearness(fragment_depth());
}

// Writes a finished, premultiplied colour. With an alpha of 0 it is added to the picture.
void emit_finished(vec4 colour)
{
#if BLOOM
    // Light that is added glows a little too.
    float glow = clamp(own_glow() * colour.a + 0.25 * max(largest(colour.rgb) - colour.a, 0.0), 0.0, 1.0);
#else
    float glow = 0.0;
#endif
#if OIT
    // GL 3.3 has one blend function for all targets: colours are summed, and alphas multiply what shows through.
    // Whatever exceeds the alpha is added light, which covers nothing and so is kept out of the weighted mean.
    float nearness = clamp(256.0 * gl_FragCoord.w, 1.0 / 32.0, 8.0);
    float weight = nearness * nearness;
    vec3 covering = min(colour.rgb, colour.a);
    out_colour = vec4(covering * weight, colour.a);
    out_weight = vec4(colour.a * weight, 0.0, 0.0, 0.0);
    out_added = vec4(colour.rgb - covering, glow);
#elif GLOWING
    out_colour = vec4(colour.rgb, max(colour.a - glow, 0.0));
    out_cover = vec4(vec3(colour.a), max(colour.a, glow));
#else
    out_colour = colour;
#endif
}

// The same for a particle. Blending costs more than shading, and much of its square would change no pixel.
void emit_unless_faint(vec4 colour)
{
    if (max(largest(colour.rgb), colour.a) < 0.5 / 255.0)
        discard;
    emit_finished(colour);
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
    out_colour.a -= own_glow();
#endif
}

void emit_wire()
{
    out_colour = vec4(1.0);
}
