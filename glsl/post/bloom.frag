#include "bloom.glsl"

noperspective in vec2 place;

layout(location = 0) out vec4 out_colour;

// The alpha makes the window opaque again, for a desktop that would show what is behind it.
void main()
{
    out_colour = vec4(haze_at(place) - FAINTEST, 1.0);
}
