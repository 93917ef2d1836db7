/* The game's 256 colours (gfx/palette.lmp), and how the software renderer shades them (gfx/colormap.lmp). */
#pragma once

#include "engine/base/error.h"

enum {
    PALETTE_COLOURS = 256,
    PALETTE_FIRST_FULLBRIGHT = 224,
    PALETTE_TRANSPARENT = 255,
    PALETTE_ROW = 16,    /* a player's colour number picks one row */
    PALETTE_SHIRT = 16,  /* the row of a skin that takes the top colour */
    PALETTE_PANTS = 96,  /* and the bottom colour */
    COLORMAP_SHADES = 64 /* shade 0 is twice as bright as the texture, 32 is as bright, 63 is black */
};

typedef struct {
    uint8_t colours[PALETTE_COLOURS][3];
    uint8_t shades[COLORMAP_SHADES][PALETTE_COLOURS];
} Palette;

/* With no `colormap` (size 0), the shades are worked out from the colours. */
bool palette_parse(Bytes colours, Bytes colormap, Palette *palette, Error *error);
/* The index nearest to a colour, among the first `count`. */
uint8_t palette_nearest(const Palette *palette, int red, int green, int blue, int count);
