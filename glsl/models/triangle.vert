#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_place;
layout(location = 2) in vec4 colour;

out vec2 place;
out vec4 tint;

void main()
{
    gl_Position = project(position);
    place = corner_place;
    tint = colour;
}
