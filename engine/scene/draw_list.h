/* The 2D part of a frame: rectangles drawn in order over the views. */
#pragma once

#include "engine/base/array.h"
#include "engine/formats/images/picture.h"

/* In window pixels, from the top left. */
typedef struct {
    int x, y, width, height;
} Rect;

/* Alpha is not premultiplied. */
typedef struct {
    uint8_t red, green, blue, alpha;
} Colour;

typedef struct {
    float x, y, s, t;
    Colour colour;
} DrawCorner;

typedef struct {
    const Picture *picture;         /* NULL for a plain fill */
    float left, top, right, bottom; /* whole window pixels */
    float s0, t0, s1, t1;           /* the part of the picture, from 0 to 1; it does not repeat */
    Colour colour;                  /* multiplies the picture */
    /* If not NULL, only the triangle of these three is drawn. Their places run from 0 to 1 across the rectangle. */
    const DrawCorner *triangle;
} DrawQuad;

typedef ARRAY(DrawQuad) DrawList;
