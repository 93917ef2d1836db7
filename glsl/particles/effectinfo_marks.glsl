// Shared by the shaders that spawn and step effectinfo.txt particles: their outputs, and decals on the world.
#include "gpu_particle_world.glsl"
#include "effectinfo_layers.glsl"

out vec4 next_position;
out vec4 next_velocity;
out vec4 next_look;

// A mark is a flat square, so it shrinks until the world is behind it on every side. 0 if it never is.
float fit_mark(vec3 position, vec3 normal, float size)
{
    mat2x3 plane = plane_of(normal);
    vec2 side = vec2(0.7, 0.0);
    for (int fits = 0, shrinks = 0; fits < 4;) {
        if (walk_world(position - 2.0 * normal + plane * (side * size), vec3(0.0)).start == SOLID) {
            side = vec2(-side.y, side.x);
            fits++;
        } else if (++shrinks < 5) {
            size *= 0.6;
        } else {
            return 0.0;
        }
    }
    return size;
}
