/* From images to RGBA texels, and from those to textures. The texels_ functions are safe on any thread. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

/* How palette indices become RGBA. */
typedef enum {
    EXPAND_PLAIN = 0,
    EXPAND_HOLES = 1 << 0,       /* index 255 has no alpha */
    EXPAND_LIT_MASK = 1 << 1,    /* fullbright colours have no alpha, so that one tap gives colour and glow */
    EXPAND_NO_BRIGHT = 1 << 2,   /* fullbright colours are black */
    EXPAND_ONLY_BRIGHT = 1 << 3, /* all others are black */
} ExpandFlags;

/* Writes width × height × 4 bytes. An RGBA image is copied as it is. */
void texels_expand(Image image, const Palette *palette, unsigned flags, uint8_t *rgba);
/* Whether an indexed image has a fullbright texel. With `holes`, index 255 does not count. */
bool texels_have_fullbright(Image image, bool holes);
/* Multiplies the colour of `count` texels by their alpha. */
void texels_premultiply(uint8_t *rgba, size_t count);
/* Gives `count` texels full alpha. */
void texels_make_opaque(uint8_t *rgba, size_t count);
/* Gives each texel with no alpha the colour of its solid neighbours, so that filtering shows no fringe. */
void texels_bleed(uint8_t *rgba, int width, int height);
/* Writes the next mip level, each side half as long, rounded down, and at least 1. `to` may be `from`.
 * With `holes`, colour is weighted by alpha. */
void texels_halve(const uint8_t *from, int width, int height, bool holes, uint8_t *to);

typedef enum {
    TEXTURE_MIPMAPS = 1 << 0,
    TEXTURE_HOLES = 1 << 1, /* alpha is coverage: edges and mipmaps are kept free of the holes' colour */
} TextureFlags;

/* Makes a GL_TEXTURE_2D, shrunk if the driver cannot hold it. It overwrites `rgba`. */
GLuint texture_from_texels(Gpu *gpu, uint8_t *rgba, int width, int height, unsigned flags);
/* The same from any image. 0 if the image is empty, or memory runs out. */
GLuint texture_from_image(Gpu *gpu, Image image, unsigned expand_flags, unsigned flags);
