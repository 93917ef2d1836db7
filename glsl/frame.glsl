// What every shader may know of the frame. FrameBlock in renderer_gl/frame.c fills it.

layout(std140) uniform Frame {
    vec4 clip_rows[3];
    vec4 eye;     // w: the scene's time
    vec4 right;   // w: the tangent of half the view's width
    vec4 up;      // w: the tangent of half its height
    vec4 forward;
    vec4 fog;     // the colour; w times the depth squared is log2 of the light let through
    vec4 tone;    // tint and contrast: multiply by w, then add xyz
    vec4 grade;   // gamma, contrast, and the fog's share of the sky
    vec4 screen;  // pixels: xy of the view as it is drawn, zw of the window
} frame;

// From an offset from the eye to clip space. The far plane is at infinity, and w is the depth along the view.
vec4 project_offset(vec3 offset)
{
    float depth = dot(offset, frame.clip_rows[2].xyz);
    return vec4(dot(offset, frame.clip_rows[0].xyz), dot(offset, frame.clip_rows[1].xyz),
                depth + frame.clip_rows[2].w, depth);
}

// Subtracting the eye first keeps maps steady far from the origin.
vec4 project(vec3 position)
{
    return project_offset(position - frame.eye.xyz);
}

// The share of a surface's own colour that fog lets through.
float fog_clearness(float depth)
{
#if FOG
    return exp2(frame.fog.w * depth * depth);
#else
    return 1.0;
#endif
}

vec3 apply_gamma(vec3 colour)
{
#if GAMMA
    return pow(clamp(colour, 1e-6, 1.0), vec3(frame.grade.x));
#else
    return colour;
#endif
}

// The view's tint, the contrast and the gamma, for a colour from 0 to 1.
vec3 apply_tone(vec3 colour)
{
    return apply_gamma(colour * frame.tone.w + frame.tone.xyz);
}

// Applies fog and tone to a colour at `depth`. For something small, a vertex shader may do this once.
vec3 finish(vec3 colour, float depth)
{
    colour = min(colour, 1.0);
#if FOG
    colour = mix(frame.fog.rgb, colour, fog_clearness(depth));
#endif
    return apply_tone(colour);
}

// The same for light that is added to the picture: fog and tint dim it, and lend it none of their colour.
vec3 finish_additive(vec3 colour, float depth)
{
    return apply_gamma(colour * (fog_clearness(depth) * frame.tone.w));
}

// The interface takes contrast and gamma alone.
vec3 finish_overlay(vec3 colour)
{
    return apply_gamma(min(colour * frame.grade.y, 1.0));
}
