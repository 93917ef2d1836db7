/* Image files to pixels: PNG, JPEG, BMP, TGA, PCX, DDS and LMP. Any thread may call these. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"
#include "engine/formats/images/image.h"
#include "engine/formats/images/palette.h"

enum { IMAGE_LARGEST_SIDE = 8192 };

/* The kind of file is known by its content. The result is IMAGE_RGBA, but for an LMP, and for a PCX whose colours
 * are those of `palette` (which may be NULL): those are IMAGE_INDEXED. Keeps nothing of `file`. */
bool image_read(Bytes file, const Palette *palette, Arena *arena, Image *image, Error *error);
/* What image_read would give, found with no decoding. 0 for a file whose header it refuses. */
size_t image_count_pixels(Bytes file);
/* An LMP file or a picture in a WAD: two sizes and palette indices. The image points into `file`. */
bool image_read_lmp(Bytes file, Image *image, Error *error);

typedef enum {
    EXPAND_ALL,        /* every pixel in its colour */
    EXPAND_LIT,        /* fullbright pixels are black */
    EXPAND_FULLBRIGHT, /* the others are black */
} ImageExpansion;

/* An indexed image as IMAGE_RGBA; with `holes`, PALETTE_TRANSPARENT is clear. Zeroed when memory runs out. */
Image image_expand(Image indexed, const Palette *palette, ImageExpansion expansion, bool holes, Arena *arena);
