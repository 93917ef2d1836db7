#include "output.glsl"

uniform sampler2D image;

centroid in vec3 place;
flat in vec3 tint;

void main()
{
#if WIRE
    emit_wire();
#else
    vec4 texel = texture(image, place.xy) * vec4(tint, 1.0);
    // No sprite is lit, so those that stand for light are told by their brightness.
    own_light = texel.rgb * smoothstep(0.6, 1.0, largest(texel.rgb));
#if BLENDED
    emit(texel.rgb, texel.a * place.z);
#else
    if (texel.a < 0.666)
        discard;
    emit_opaque(texel.rgb);
#endif
#endif
}
