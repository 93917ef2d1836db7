#include "output.glsl"

noperspective in vec2 from_centre;
flat in vec4 glow;

void main()
{
    float even = max(1.0 - length(from_centre), 0.0);
    emit_finished(vec4(glow.rgb * mix(even, even * even * even, glow.a), 0.0));
}
