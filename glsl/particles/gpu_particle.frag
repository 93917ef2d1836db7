#include "output.glsl"
#include "soft.glsl"

noperspective in vec2 from_centre;
flat in uvec4 colour_and_shape;

void main()
{
    vec4 colour = uintBitsToFloat(colour_and_shape & 0xFFFF0000u), shape = uintBitsToFloat(colour_and_shape << 16);
    // Triangle waves give a lumpy edge more cheaply than sines or a texture would.
    vec2 lumps = abs(fract(from_centre * 0.9 + from_centre.yx * vec2(0.4, -0.5) + shape.w) - 0.5);
    float inside = max(1.0 - dot(from_centre, from_centre) - 2.0 * shape.z * lumps.x * (0.5 + 2.0 * lumps.y), 0.0);
    float cover = min(shape.x * inside, 1.0);
    emit_unless_faint(colour * (cover * cover * (1.0 - shape.y * inside) * soft_share()));
}
