#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;

flat out vec4 line_colour;

void main()
{
    // Polygon offset does not apply to lines, so one that lies on a wall is moved a little nearer.
    gl_Position = project(mix(position, frame.eye.xyz, 1.0 / 256.0));
    line_colour = colour;
}
