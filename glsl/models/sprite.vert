#include "frame.glsl"

layout(location = 0) in vec3 offset;
layout(location = 1) in vec3 corner; // the place in the texture, and the entity's alpha
layout(location = 2) in vec3 entity_tint;

centroid out vec3 place;
flat out vec3 tint;

void main()
{
    gl_Position = project_offset(offset);
    place = corner;
    tint = entity_tint;
}
