#include "output.glsl"
#include "soft.glsl"

uniform sampler2D atlas; // premultiplied

in vec2 in_atlas;
flat in vec4 colour;

void main()
{
    // Samples a sharper mip level than usual, or a thin streak's width would blur its ends away.
    emit_finished(colour * texture(atlas, in_atlas, -1.5) * soft_share());
}
