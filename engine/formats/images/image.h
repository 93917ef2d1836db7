/* Pixels in memory, whatever file they came from. Rows run from the top, with no padding. */
#pragma once

#include "engine/base/common.h"

typedef enum {
    IMAGE_INDEXED, /* one palette index a pixel */
    IMAGE_RGBA,    /* four bytes a pixel, alpha not premultiplied */
} ImageFormat;

/* A zeroed Image means "none". */
typedef struct {
    int width, height;
    ImageFormat format;
    const uint8_t *pixels;
} Image;

/* What a texture pack puts in place of one texture, skin or sprite frame. The layers may differ in size. */
typedef struct {
    Image colour;
    Image glow;                /* added to the lit colour */
    Image shirt, pants;        /* a skin's, in RGBA: their brightness is added to the colour, dyed as the player is */
    Image normal, bump, gloss; /* in RGBA, for per-pixel light; these may come with no `colour` */
} Replacement;
