// Light as the software renderer gave it: through the colormap, so that every pixel is a colour of the palette.

// `shades` is the Gpu's shades_texture, `index` is a palette index / 255, and a `light` of 1 changes nothing.
// The colormap knows only brightness. The light's hue is applied after it, and present.frag returns to the palette.
vec3 shade_index(sampler2D shades, float index, vec3 light)
{
    const int FIRST_FULLBRIGHT = 224;
    int column = int(index * 255.0 + 0.5);
    float brightness = dot(light, vec3(1.0 / 3.0));
    vec3 shaded = texelFetch(shades, ivec2(column, clamp(int(64.0 - 32.0 * brightness), 0, 63)), 0).rgb;
    return column < FIRST_FULLBRIGHT && brightness > 1e-3 ? shaded * (light / brightness) : shaded;
}
