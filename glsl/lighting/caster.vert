// Brushes as a light sees them.
#include "brush_vertex.glsl"
#include "frame.glsl"

uniform vec4 rows[3]; // to clip x, y and w

#if FENCE
uniform vec3 material; // an animation's scale and layer

out vec3 texture_place;
#endif

void main()
{
    vec3 clip = vec4(vertex_position(), 1.0) * mat3x4(rows[0], rows[1], rows[2]);
    gl_Position = vec4(clip.xy, clip.z + frame.clip_rows[2].w, clip.z);
#if FENCE
    texture_place = vec3(vertex_texture_place() * material.xy, vertex_layers().x + material.z);
#endif
}
