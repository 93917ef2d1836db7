#include "output.glsl"
#include "soft.glsl"

uniform sampler2D atlas; // premultiplied

in vec2 in_atlas;
#if TILED
in vec4 colour;
flat in vec2 tile;
#else
flat in vec4 colour;
#endif

void main()
{
    // Samples a sharper mip level than usual, or a thin streak's width would blur its ends away.
#if TILED
    vec2 unwrapped = 0.35 * vec2(in_atlas.x * tile.y, in_atlas.y);
    vec4 texel = textureGrad(atlas, vec2(tile.x + tile.y * fract(in_atlas.x), in_atlas.y), dFdx(unwrapped), dFdy(unwrapped));
#else
    vec4 texel = texture(atlas, in_atlas, -1.5);
#endif
    emit_unless_faint(colour * texel * soft_share());
}
