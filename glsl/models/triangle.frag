#include "output.glsl"

uniform sampler2D picture;
uniform bool adds_light;

in vec2 place;
in vec4 tint;

void main()
{
    vec4 texel = texture(picture, place) * tint;
    if (texel.a < 1.0 / 255.0)
        discard;
    if (adds_light)
        emit_finished(vec4(finish_additive(texel.rgb * texel.a, fragment_depth()), 0.0));
    else
        emit(texel.rgb, texel.a);
}
