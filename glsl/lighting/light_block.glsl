// The dynamic lights on brushes, when they are many. See renderer_gl/lighting/dynamic_lights.h.

const int DIRECTIONS = 9, MASKS = 54;

layout(std140) uniform Lights {
    vec4 counts; // of groups of 128 lights, and of slabs along a direction
    vec4 planes[DIRECTIONS];
    uvec4 masks[DIRECTIONS * MASKS];
    vec4 records[2 * 256];
} lights;

// The directions that bound the lights on a face. They are X, Y and Z, then the two diagonals of XY, of YZ and of XZ.
ivec4 slab_directions(vec3 normal)
{
    vec3 size = abs(normal);
    if (size.x + size.y < 1e-4)
        return ivec4(5, 6, 7, 8);
    if (size.x + size.z < 1e-4)
        return ivec4(3, 4, 5, 6);
    return size.y + size.z < 1e-4 ? ivec4(3, 4, 7, 8) : ivec4(0, 1, 2, 2);
}

// Where a point lies among the slabs of each.
vec4 find_slabs(vec3 place, ivec4 directions)
{
    return vec4(place, 1.0) * mat4(lights.planes[directions.x], lights.planes[directions.y],
                                   lights.planes[directions.z], lights.planes[directions.w]);
}
