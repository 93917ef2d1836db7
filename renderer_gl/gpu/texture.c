#include "renderer_gl/gpu/texture.h"

#include <stdlib.h>
#include <string.h>

void texels_expand(Image image, const Palette *palette, unsigned flags, uint8_t *rgba)
{
    const size_t count = (size_t)image.width * (size_t)image.height;
    if (image.format == IMAGE_RGBA) {
        memcpy(rgba, image.pixels, 4 * count);
        return;
    }
    uint8_t table[PALETTE_COLOURS][4] = {{0}};
    for (int i = 0; i < PALETTE_COLOURS; i++) {
        const bool bright = i >= PALETTE_FIRST_FULLBRIGHT;
        if (!(flags & (bright ? EXPAND_NO_BRIGHT : EXPAND_ONLY_BRIGHT)))
            memcpy(table[i], palette->colours[i], 3);
        table[i][3] = bright && flags & EXPAND_LIT_MASK ? 0 : 255;
    }
    if (flags & EXPAND_HOLES)
        memset(table[PALETTE_TRANSPARENT], 0, 4);
    for (size_t i = 0; i < count; i++)
        memcpy(rgba + 4 * i, table[image.pixels[i]], 4);
}

bool texels_have_fullbright(Image image, bool holes)
{
    const size_t count = image.format == IMAGE_INDEXED ? (size_t)image.width * (size_t)image.height : 0;
    for (size_t i = 0; i < count; i++)
        if (image.pixels[i] >= PALETTE_FIRST_FULLBRIGHT && !(holes && image.pixels[i] == PALETTE_TRANSPARENT))
            return true;
    return false;
}

void texels_premultiply(uint8_t *rgba, size_t count)
{
    for (uint8_t *texel = rgba; texel < rgba + 4 * count; texel += 4)
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = (uint8_t)(texel[channel] * texel[3] / 255);
}

void texels_make_opaque(uint8_t *rgba, size_t count)
{
    /* Whole texels, which the compiler does several at a time. */
    uint32_t alpha, texel;
    memcpy(&alpha, (uint8_t[]){0, 0, 0, 255}, 4);
    for (size_t i = 0; i < count; i++) {
        memcpy(&texel, rgba + 4 * i, 4);
        texel |= alpha;
        memcpy(rgba + 4 * i, &texel, 4);
    }
}

static void bleed_into(uint8_t *rgba, int width, int height, int x, int y)
{
    const int columns[3] = {(x ? x : width) - 1, x, x + 1 < width ? x + 1 : 0};
    const int rows[3] = {(y ? y : height) - 1, y, y + 1 < height ? y + 1 : 0};
    unsigned sums[3] = {0}, solid = 0;
    for (int i = 0; i < 9; i++) {
        const uint8_t *neighbour = rgba + 4 * ((size_t)rows[i / 3] * width + columns[i % 3]);
        if (neighbour[3] == 0)
            continue;
        solid++;
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += neighbour[channel];
    }
    for (int channel = 0; channel < 3 && solid > 0; channel++)
        rgba[4 * ((size_t)y * width + x) + channel] = (uint8_t)(sums[channel] / solid);
}

void texels_bleed(uint8_t *rgba, int width, int height)
{
    const size_t pitch = 4 * (size_t)width;
    for (int y = 0; y < height; y++) {
        const uint8_t *above = rgba + 3 + pitch * (size_t)((y ? y : height) - 1), *row = rgba + 3 + pitch * (size_t)y;
        const uint8_t *below = rgba + 3 + pitch * (size_t)(y + 1 < height ? y + 1 : 0);
        /* The alphas of three columns: most clear texels have no solid neighbour. */
        unsigned left = above[pitch - 4] | row[pitch - 4] | below[pitch - 4], middle = *above | *row | *below;
        for (int x = 0; x < width; x++) {
            const size_t next = x + 1 < width ? 4 * (size_t)(x + 1) : 0;
            const unsigned right = above[next] | row[next] | below[next];
            if (row[4 * (size_t)x] == 0 && (left | middle | right))
                bleed_into(rgba, width, height, x, y);
            left = middle;
            middle = right;
        }
    }
}

/* The rounded mean of four texels, two channels at a time. */
static inline void average(const uint8_t *const texels[4], uint8_t *out)
{
    const uint32_t mask = 0x00FF00FF;
    uint32_t even = 0x00020002, odd = 0x00020002;
    for (int i = 0; i < 4; i++) {
        uint32_t texel;
        memcpy(&texel, texels[i], 4);
        even += texel & mask;
        odd += texel >> 8 & mask;
    }
    const uint32_t mean = (even >> 2 & mask) | (odd >> 2 & mask) << 8;
    memcpy(out, &mean, 4);
}

static void average_by_alpha(const uint8_t *const texels[4], uint8_t *out)
{
    if (texels[0][3] == texels[1][3] && texels[0][3] == texels[2][3] && texels[0][3] == texels[3][3]) {
        average(texels, out);
        return;
    }
    unsigned sums[3] = {0}, alpha = 0;
    for (int i = 0; i < 4; i++) {
        alpha += texels[i][3];
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += texels[i][channel] * texels[i][3];
    }
    average(texels, out);
    for (int channel = 0; channel < 3 && alpha > 0; channel++)
        out[channel] = (uint8_t)((sums[channel] + alpha / 2) / alpha);
}

/* With its step fixed and no branch, the compiler does several texels at a time. */
static void halve_row(const uint8_t *upper, const uint8_t *lower, size_t count, uint8_t *to)
{
    for (size_t x = 0; x < count; x++)
        average((const uint8_t *const[]){upper + 8 * x, upper + 8 * x + 4, lower + 8 * x, lower + 8 * x + 4},
                to + 4 * x);
}

void texels_halve(const uint8_t *from, int width, int height, bool holes, uint8_t *to)
{
    const int half_width = int_max(width / 2, 1), half_height = int_max(height / 2, 1);
    const size_t across = width > 1 ? 4 : 0, down = height > 1 ? 4 * (size_t)width : 0;
    for (int y = 0; y < half_height; y++) {
        const uint8_t *corner = from + 2 * (size_t)y * down;
        if (!holes && across) {
            halve_row(corner, corner + down, (size_t)half_width, to);
            to += 4 * (size_t)half_width;
            continue;
        }
        for (int x = 0; x < half_width; x++, corner += 2 * across, to += 4) {
            const uint8_t *const texels[4] = {corner, corner + across, corner + down, corner + down + across};
            if (holes)
                average_by_alpha(texels, to);
            else
                average(texels, to);
        }
    }
}

GLuint texture_from_texels(Gpu *gpu, uint8_t *rgba, int width, int height, unsigned flags)
{
    const bool holes = flags & TEXTURE_HOLES;
    GLuint texture = 0;
    gpu_edit_texture(gpu, GL_TEXTURE_2D, &texture);
    int levels = 0;
    for (;;) {
        if (int_max(width, height) <= gpu->limits.texture_size) {
            if (holes)
                texels_bleed(rgba, width, height);
            glTexImage2D(GL_TEXTURE_2D, levels++, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
            gpu->stats.bytes_uploaded += 4 * (size_t)width * (size_t)height;
            if (!(flags & TEXTURE_MIPMAPS) || (width == 1 && height == 1))
                break;
        }
        texels_halve(rgba, width, height, holes, rgba);
        width = int_max(width / 2, 1);
        height = int_max(height / 2, 1);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels - 1);
    return texture;
}

GLuint texture_from_image(Gpu *gpu, Image image, unsigned expand_flags, unsigned flags)
{
    if (!image.pixels || image.width <= 0 || image.height <= 0)
        return 0;
    uint8_t *rgba = calloc((size_t)image.width * (size_t)image.height, 4);
    if (!rgba)
        return 0;
    texels_expand(image, &gpu->palette, expand_flags, rgba);
    const GLuint texture = texture_from_texels(gpu, rgba, image.width, image.height, flags);
    free(rgba);
    return texture;
}
