#include "engine/formats/models/mdl_skin.h"

#include "engine/formats/images/palette.h"

/* A mesh that covers its skin more often than this, or more texels in all, is left as it is. */
enum { MOST_OVERDRAW = 64, MOST_TEXELS_TRIED = 1 << 26 };

static bool is_loud(uint8_t colour)
{
    return colour != 0 && colour != PALETTE_TRANSPARENT;
}

/* Marks the texels whose centres the triangle holds, edges included. Returns how many it tried. */
static size_t cover_triangle(const Mdl *mdl, const uint16_t *corners, bool *covered)
{
    const int width = mdl->images[0].width, height = mdl->images[0].height;
    int x[3], y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = (int)float_clamp(mdl->vertices[corners[i]].s * (float)width, 0, (float)width - 1);
        y[i] = (int)float_clamp(mdl->vertices[corners[i]].t * (float)height, 0, (float)height - 1);
    }
    const int left = int_min(x[0], int_min(x[1], x[2])), right = int_max(x[0], int_max(x[1], x[2]));
    const int top = int_min(y[0], int_min(y[1], y[2])), bottom = int_max(y[0], int_max(y[1], y[2]));
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            const int a = (x[1] - x[0]) * (row - y[0]) - (y[1] - y[0]) * (column - x[0]);
            const int b = (x[2] - x[1]) * (row - y[1]) - (y[2] - y[1]) * (column - x[1]);
            const int c = (x[0] - x[2]) * (row - y[2]) - (y[0] - y[2]) * (column - x[2]);
            covered[row * width + column] |= (a | b | c) >= 0 || (-a | -b | -c) >= 0;
        }
    }
    return (size_t)(right - left + 1) * (bottom - top + 1);
}

/* Copies neighbours into the background from each of four sides. The first four passes run against the copying, and so
 * give every edge one texel of its own colour; the others run with it, and carry colours all the way. */
static void spread_colours(Image image, const bool *covered)
{
    uint8_t *pixels = (uint8_t *)image.pixels;
    const uint8_t background = pixels[0];
    const ptrdiff_t width = image.width, size = width * image.height;
    const ptrdiff_t steps[4] = {1, -1, width, -width};
    for (int pass = 0; pass < 8; pass++) {
        const ptrdiff_t step = steps[pass % 4];
        const bool forwards = (step > 0) == (pass >= 4);
        for (ptrdiff_t done = 0; done < size; done++) {
            const ptrdiff_t at = forwards ? done : size - 1 - done, from = at - step;
            if (pixels[at] == background && !covered[at] && from >= 0 && from < size)
                pixels[at] = pixels[from];
        }
    }
}

bool mdl_skin_hide_backgrounds(const Mdl *mdl, Arena *scratch)
{
    const size_t size = (size_t)mdl->images[0].width * mdl->images[0].height;
    bool *covered = NULL;
    for (const Image *image = mdl->images; image < mdl->images + mdl->image_count; image++) {
        if (!is_loud(image->pixels[0]))
            continue;
        if (!covered) {
            covered = ARENA_NEW(scratch, bool, size);
            if (!covered)
                return false;
            uint64_t tried = 0;
            for (size_t i = 0; i < mdl->triangle_count; i++) {
                tried += cover_triangle(mdl, mdl->indices + 3 * i, covered);
                if (tried > (uint64_t)MOST_OVERDRAW * size || tried > MOST_TEXELS_TRIED)
                    return true;
            }
        }
        spread_colours(*image, covered);
    }
    return true;
}
