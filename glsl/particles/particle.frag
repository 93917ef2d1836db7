#include "output.glsl"

flat in int packed_colour;

void main()
{
    vec3 colour = vec3(ivec3(packed_colour) >> ivec3(0, 10, 20) & 1023) * (1.0 / 1023.0);
#if ROUND
    vec2 from_centre = gl_PointCoord * 2.0 - 1.0;
    float cover = clamp(8.0 - 8.0 * dot(from_centre, from_centre), 0.0, 1.0);
    cover = packed_colour >= 1 << 30 ? step(0.5, cover) : cover;
    emit_unless_faint(vec4(colour, 1.0) * cover);
#else
    out_colour = vec4(colour, 1.0);
#endif
}
