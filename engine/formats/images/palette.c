#include "engine/formats/images/palette.h"

#include "engine/base/scalar.h"

#include <string.h>

uint8_t palette_nearest(const Palette *palette, int red, int green, int blue, int count)
{
    int best = 0, least = INT32_MAX;
    for (int i = 0; i < count && least > 0; i++) {
        const uint8_t *colour = palette->colours[i];
        const int r = colour[0] - red, g = colour[1] - green, b = colour[2] - blue;
        const int distance = r * r + g * g + b * b;
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return (uint8_t)best;
}

static void work_out_shades(Palette *palette)
{
    for (int shade = 0; shade < COLORMAP_SHADES; shade++) {
        for (int i = 0; i < PALETTE_COLOURS; i++) {
            int lit[3];
            for (int channel = 0; channel < 3; channel++)
                lit[channel] = int_min(255, (palette->colours[i][channel] * (COLORMAP_SHADES - 1 - shade) + 16) / 32);
            palette->shades[shade][i] = i < PALETTE_FIRST_FULLBRIGHT
                                            ? palette_nearest(palette, lit[0], lit[1], lit[2], PALETTE_FIRST_FULLBRIGHT)
                                            : (uint8_t)i;
        }
    }
}

bool palette_parse(Bytes colours, Bytes colormap, Palette *palette, Error *error)
{
    if (colours.size < sizeof palette->colours)
        return error_set(error, ERROR_FORMAT, "has %zu bytes, but a palette has %zu", colours.size,
                         sizeof palette->colours);
    memcpy(palette->colours, colours.data, sizeof palette->colours);
    if (colormap.size >= sizeof palette->shades)
        memcpy(palette->shades, colormap.data, sizeof palette->shades);
    else
        work_out_shades(palette);
    return true;
}
