#include "output.glsl"

uniform sampler2D picture;

noperspective in vec2 place;
noperspective in vec4 tint;
#if FILTERED
flat in vec4 part;
#endif

void main()
{
#if FILTERED
    // Stay half a texel of the coarser mip level inside the quad's own part, or the next glyph would show.
    vec2 size = vec2(textureSize(picture, 0));
    vec2 texels = fwidth(place) * size;
    float level = log2(max(max(texels.x, texels.y), 1.0));
    vec2 margin = min(0.5 * exp2(ceil(level - 0.01)) / size, 0.5 * (part.zw - part.xy));
    vec4 texel = textureLod(picture, clamp(place, part.xy + margin, part.zw - margin), level) * tint;
#else
    vec4 texel = texture(picture, place) * tint;
#endif
    out_colour = vec4(finish_overlay(texel.rgb) * texel.a, texel.a);
}
