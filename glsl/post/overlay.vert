#include "frame.glsl"

layout(location = 0) in vec4 corner; // window pixels, then the place in the texture
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 bounds;

noperspective out vec2 place;
noperspective out vec4 tint;
#if FILTERED
flat out vec4 part;
#endif

void main()
{
    gl_Position = vec4(corner.xy / frame.screen.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    place = corner.zw;
    tint = colour;
#if FILTERED
    part = bounds;
#endif
}
