// Finds a place on the world for a decal or a stain that the CPU knows nothing of.
#include "gpu_particle_world.glsl"
#include "effectinfo_layers.glsl"

// Moves to the nearest wall within `reach`, and gives its normal, or 0. The search starts a step back, since an impact
// may be reported just inside the wall.
vec3 find_wall(inout vec3 position, float reach)
{
    vec3 start = position, normal = vec3(0.0);
    float nearest = 1.0;
    for (int i = 0; i < 6; i++) {
        vec3 way = vec3(equal(ivec3(i / 2), ivec3(0, 1, 2))) * ((i & 1) == 0 ? 1.0 : -1.0);
        Trace trace = walk_world(start - 2.0 * way, way * (reach + 4.0));
        if (trace.end == SOLID && trace.share < nearest) {
            nearest = trace.share;
            normal = trace.normal;
            position = start + way * (trace.share * (reach + 4.0) - 2.0);
        }
    }
    return normal;
}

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
