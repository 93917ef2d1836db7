// A glow is a pyramid whose tip points at the eye, so that walls hide it softly, from its rim inwards.
#include "frame.glsl"

layout(location = 0) in vec4 offset_radius;
layout(location = 1) in vec4 colour_tightness;

noperspective out vec2 from_centre;
flat out vec4 glow;

void main()
{
    int side = gl_VertexID / 3, corner = gl_VertexID - 3 * side;
    int turn = (side + corner) & 3;
    vec3 centre = offset_radius.xyz;
    float radius = offset_radius.w;
    float depth = dot(centre, frame.forward.xyz);

    from_centre = corner == 2 ? vec2(0.0) : vec2(turn < 2 ? 1.0 : -1.0, turn == 1 || turn == 2 ? 1.0 : -1.0);
    if (length(centre) < radius) {
        // From inside, it fills the view.
        gl_Position = vec4(from_centre, -1.0, 1.0);
        from_centre *= 0.3;
    } else {
        float nearest = -0.6 * frame.clip_rows[2].w;
        float tip = depth > nearest ? max(depth - radius, nearest) / depth : 1.0;
        vec3 rim = centre + (frame.right.xyz * from_centre.x + frame.up.xyz * from_centre.y) * radius;
        gl_Position = project_offset(corner == 2 ? centre * tip : rim);
    }
    glow = vec4(finish_additive(colour_tightness.rgb, depth), colour_tightness.a);
}
