#include "frame.glsl"

layout(location = 0) in vec3 offset;
layout(location = 1) in vec3 corner; // the place in the texture, and the entity's alpha

centroid out vec3 place;

void main()
{
    gl_Position = project_offset(offset);
    place = corner;
}
