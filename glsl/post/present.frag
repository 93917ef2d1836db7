// Copies a view that was drawn into a texture to the window, with the underwater ripple if WARP is set.
#include "frame.glsl"

uniform sampler2D view;
uniform float warp_phase;

noperspective in vec2 place;

layout(location = 0) out vec4 out_colour;

void main()
{
    vec2 from = place;
#if WARP
    // The software renderer's waves at 320 by 200: 128 pixels long and 3 high, on a picture enlarged to make room.
    vec2 shape = vec2(frame.screen.x / frame.screen.y, 1.0);
    vec2 height = (3.0 / 400.0) / shape;
    vec2 wave = sin((place * shape).yx * (6.2831853 * 200.0 / 128.0) + warp_phase);
    from = mix(height, 1.0 - height, place) + wave * height;
#endif
    out_colour = textureLod(view, from, 0.0); // with the alpha that bloom goes by
}
