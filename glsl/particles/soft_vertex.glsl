// How a vertex shader keeps a wide particle from being sliced by the wall that it lies against.

// Moves a corner towards the eye. It keeps its place on the screen.
vec3 draw_nearer(vec3 offset, float depth, float size)
{
    return offset * (max(depth - 0.7 * size, min(depth, 5.0)) / max(depth, 1e-3));
}

#if SOFT
out vec4 softness;

// Has soft.glsl fade the particle within `gap` of what is behind it. With 0 it stays hard.
void soften(vec4 clip, float gap)
{
    softness = vec4(clip.xyw, gap);
}
#endif
