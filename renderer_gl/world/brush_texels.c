#include "renderer_gl/world/brush_texels.h"

#include "renderer_gl/gpu/texture.h"

#include <string.h>

static size_t area(Extent size)
{
    return (size_t)size.width * (size_t)size.height;
}

int brush_texels_levels(Extent size, bool indexed)
{
    int levels = 1;
    while (int_max(size.width, size.height) >> levels)
        levels++;
    return indexed ? int_min(levels, BSP_MIPS) : levels;
}

Extent brush_texels_level_size(Extent size, int level)
{
    return (Extent){int_max(size.width >> level, 1), int_max(size.height >> level, 1)};
}

size_t brush_texels_room(const LayerSource *source)
{
    /* The levels of a texture one texel high come to twice its area. An image of another size goes after them. */
    return 4 * (2 * area(source->size) + area((Extent){source->image.width, source->image.height}));
}

static void tile(const uint8_t *from, Extent from_size, size_t texel_size, uint8_t *to, Extent to_size)
{
    const size_t from_row = (size_t)from_size.width * texel_size, to_row = (size_t)to_size.width * texel_size;
    for (int y = 0; y < to_size.height; y++)
        for (size_t x = 0; x < to_row; x += from_row)
            memcpy(to + (size_t)y * to_row + x, from + (size_t)(y % from_size.height) * from_row,
                   size_min(from_row, to_row - x));
}

static void make_indices(const LayerSource *source, uint8_t *texels)
{
    const Extent own = {source->texture->width, source->texture->height};
    int skipped = 0;
    while (own.width >> skipped > source->size.width || own.height >> skipped > source->size.height)
        skipped++;
    for (int level = 0; level < brush_texels_levels(source->size, true); level++) {
        const Extent size = brush_texels_level_size(source->size, level);
        const int mip = int_min(level + skipped, BSP_MIPS - 1);
        tile(source->texture->mips[mip], brush_texels_level_size(own, mip), 1, texels, size);
        texels += area(size);
    }
}

/* Weights the mask by brightness, so that a light fixture's few bright texels glow as much from afar as from near. */
static void weigh_lit_mask(const uint8_t *from, Extent size, uint8_t *to)
{
    const Extent half = brush_texels_level_size(size, 1);
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            unsigned lit = 0, all = 0;
            for (int i = 0; i < 4; i++) {
                const size_t row = (size_t)int_min(2 * y + i / 2, size.height - 1);
                const uint8_t *texel = from + 4 * (row * size.width + int_min(2 * x + i % 2, size.width - 1));
                const unsigned brightness = 1U + texel[0] + texel[1] + texel[2];
                lit += brightness * texel[3];
                all += brightness;
            }
            to[4 * ((size_t)y * half.width + x) + 3] = (uint8_t)((lit + all / 2) / all);
        }
    }
}

static void expand(const LayerSource *source, const Palette *palette, uint8_t *rgba)
{
    static const unsigned flags[] = {
        [LAYER_PLAIN] = EXPAND_PLAIN,
        [LAYER_LIT_MASK] = EXPAND_LIT_MASK,
        [LAYER_FENCE] = EXPAND_HOLES | EXPAND_NO_BRIGHT,
        [LAYER_FENCE_GLOW] = EXPAND_HOLES | EXPAND_ONLY_BRIGHT,
        [LAYER_GLOW] = EXPAND_PLAIN,
    };
    const size_t count = area((Extent){source->image.width, source->image.height});
    texels_expand(source->image, palette, flags[source->kind], rgba);
    if (source->image.format == IMAGE_INDEXED || source->kind == LAYER_FENCE)
        return;
    if (source->kind == LAYER_GLOW)
        texels_premultiply(rgba, count);
    texels_make_opaque(rgba, count);
}

void brush_texels_make(const LayerSource *source, const Palette *palette, uint8_t *texels)
{
    if (source->kind == LAYER_INDICES) {
        make_indices(source, texels);
        return;
    }
    const bool holes = source->kind == LAYER_FENCE || source->kind == LAYER_FENCE_GLOW;
    Extent size = {source->image.width, source->image.height};
    const bool in_place = extent_equal(size, source->size);
    uint8_t *rgba = in_place ? texels : texels + 8 * area(source->size);
    if (source->kind == LAYER_NORMAL_MAP)
        normal_map_texels(source->image, source->layers, palette, 1, rgba);
    else
        expand(source, palette, rgba);
    for (; size.width > source->size.width || size.height > source->size.height;
         size = brush_texels_level_size(size, 1))
        texels_halve(rgba, size.width, size.height, holes, rgba);
    if (!in_place)
        tile(rgba, size, 4, texels, source->size);

    for (size = source->size;; size = brush_texels_level_size(size, 1)) {
        if (holes)
            texels_bleed(texels, size.width, size.height);
        if (area(size) == 1)
            break;
        uint8_t *next = texels + 4 * area(size);
        texels_halve(texels, size.width, size.height, holes, next);
        if (source->kind == LAYER_LIT_MASK)
            weigh_lit_mask(texels, size, next);
        texels = next;
    }
}
