// One corner of a tile of the view. There are no attributes, and a tile with no haze in it has no area.
#include "bloom.glsl"

uniform ivec2 tiles; // how many make a row, and the haze's texels along the side of one

noperspective out vec2 place;

void main()
{
    int tile = gl_VertexID / 6, corner = gl_VertexID - 6 * tile;
    vec2 size = float(tiles.y) / vec2(textureSize(haze, 0));
    vec2 start = vec2(float(tile % tiles.x), float(tile / tiles.x)) * size;
    vec3 most = max(max(haze_at(start), haze_at(start + size)),
                    max(haze_at(start + vec2(size.x, 0.0)), haze_at(start + vec2(0.0, size.y))));

    // Neighbours must agree on their corners to the last bit, or a seam would show.
    ivec2 across = ivec2(corner == 1 || corner == 2 || corner == 4 ? 1 : 0, corner == 2 || corner >= 4 ? 1 : 0);
    place = vec2(ivec2(tile % tiles.x, tile / tiles.x) + across) * size;
    bool shows = max(max(most.r, most.g), most.b) > 0.75 * FAINTEST;
    gl_Position = shows ? vec4(2.0 * place - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
