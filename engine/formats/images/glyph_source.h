/* Gives pictures of the characters that Quake's font lacks. A zeroed one has none. */
#pragma once

#include "engine/formats/images/picture.h"

typedef struct {
    uint32_t code;
    int width, height; /* of its cell, in pixels */
    int shadow;        /* how many pixels the picture has beyond those, to the right and below */
    bool is_mark;      /* it is to lie over another character */
} GlyphRequest;

typedef struct {
    void *user;
    /* White with a black shadow, and good for the frame. NULL if there is none. */
    const Picture *(*find)(void *user, GlyphRequest request);
    /* Red, green and blue of the letters of a game's font, in its first or its second colour. */
    const uint8_t *(*ink)(void *user, const Picture *font, bool alternate);
} GlyphSource;
