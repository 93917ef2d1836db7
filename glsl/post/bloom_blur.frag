// With GATHER, picks the glow out of a copy of the view that is four times as wide and as tall, and blurs it across.
// Without, blurs that up and down.

uniform sampler2D source;

noperspective in vec2 place;

layout(location = 0) out vec4 out_colour;

// By the distance in texels of the result. Only a Gaussian stays round when it is taken one axis at a time.
float weight_at(float apart)
{
    return exp2(-0.35 * apart * apart);
}

#if GATHER
// Alpha says how strong the glow is, and the colour only which hue it has.
vec3 glow_at(vec2 at)
{
    vec4 pixel = textureLod(source, at, 0.0);
    return pixel.rgb * ((1.0 - pixel.a) / max(max(pixel.r, pixel.g), max(pixel.b, 0.01)));
}
#endif

void main()
{
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec4 sum = vec4(0.0);
#if GATHER
    for (int i = -8; i <= 8; i++) {
        vec2 at = place + vec2(float(2 * i) * texel.x, 0.0), aside = vec2(0.0, texel.y);
        sum += vec4(glow_at(at - aside) + glow_at(at + aside), 2.0) * weight_at(0.5 * float(i));
    }
#else
    for (int i = -4; i <= 4; i++)
        sum += vec4(textureLod(source, place + vec2(0.0, float(i) * texel.y), 0.0).rgb, 1.0) * weight_at(float(i));
    // Compresses the range: a small light is brightened so that it shows, and a lake of lava is dimmed so that it keeps
    // its detail.
    sum.rgb *= 3.0 / (1.0 + 6.0 * max(max(sum.r, sum.g), sum.b) / sum.a);
#endif
    out_colour = vec4(sum.rgb / sum.a, 1.0);
}
