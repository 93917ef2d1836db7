#include "output.glsl"

flat in vec3 colour;

void main()
{
#if ROUND
    vec2 from_centre = gl_PointCoord * 2.0 - 1.0;
    float cover = clamp(8.0 - 8.0 * dot(from_centre, from_centre), 0.0, 1.0);
    emit_finished(vec4(min(colour, 1.0), 1.0) * cover);
#else
    out_colour = vec4(colour, 1.0);
#endif
}
