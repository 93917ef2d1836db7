// How a vertex shader keeps a wide particle from being sliced by the wall that it lies against.

// Moves a corner towards the eye. It keeps its place on the screen.
vec3 draw_nearer(vec3 offset, float depth, float size)
{
    return offset * (max(depth - 0.7 * size, min(depth, 5.0)) / max(depth, 1e-3));
}

#if SOFT
noperspective out vec2 place_in_view;
flat out vec2 softness;

// Has soft.glsl fade the particle within `gap` of what is behind it. With 0 it stays hard. One that fades
// must face the eye, so that all of it lies at one depth.
void soften(vec4 clip, float gap)
{
    place_in_view = 0.5 + 0.5 * clip.xy / max(clip.w, 1e-3);
    softness = vec2(clip.w, 1.0 / (gap + 1e-3));
}
#endif
