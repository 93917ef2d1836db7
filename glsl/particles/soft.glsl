// Fades a particle as it nears what is behind it. See soft_vertex.glsl and renderer_gl/particles/depth_copy.h.
#include "frame.glsl"

#if SOFT
uniform sampler2D view_depth;

noperspective in vec2 place_in_view;
flat in vec2 softness; // the particle's depth, and one over the gap that it fades in

// The copy is coarse, so beside the edge of something nearer it may give that thing's depth. The depth test has
// already hidden what that covers, and going by the gap's size alone keeps such a fringe from fading.
float soft_share()
{
    float stored = textureLod(view_depth, place_in_view, 0.0).r;
    float behind = -0.5 * frame.clip_rows[2].w / max(1.0 - stored, 1e-6);
    return smoothstep(0.0, 1.0, (abs(behind - softness.x) + 1e-3) * softness.y);
}
#else
float soft_share()
{
    return 1.0;
}
#endif
