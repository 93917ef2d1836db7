/* Draws pictures, text and fills into a DrawList, in the interface's own units: a glyph is 8 by 8, the classic
 * screen 320 by 200. Every corner lands on a whole pixel, so neighbours meet exactly at any scale.
 * A Canvas is a small value: copy it to change its colour, origin or clip for a few calls.
 *
 * Text is UTF-8, in cells of one glyph's size: see charset.h, which also measures it. */
#pragma once

#include "engine/base/charset.h"
#include "engine/formats/images/glyph_source.h"
#include "engine/formats/images/palette.h"
#include "engine/scene/draw_list.h"

enum { GLYPH_SIZE = 8, GLYPH_ALTERNATE = 128, CLASSIC_WIDTH = 320, CLASSIC_HEIGHT = 200, PAGE_HEIGHT = 240 };

#define COLOUR_WHITE ((Colour){255, 255, 255, 255})

/* In a canvas's units. */
typedef struct {
    float x, y, width, height;
} Area;

typedef struct {
    DrawList *list;
    const Picture *font; /* 16 by 16 glyphs; with none, text draws nothing */
    float left, top;     /* the origin, in window pixels */
    float scale;         /* pixels to a unit */
    float width, height; /* in units; only `clip` stops drawing outside them */
    Rect clip;
    Colour colour;           /* multiplies all that is drawn */
    GlyphSource more_glyphs; /* with none, what `font` lacks is spelled in ASCII, or is '?' */
} Canvas;

typedef enum {
    TEXT_ALTERNATE = 1 << 0, /* in the font's second colour */
    TEXT_CENTRED = 1 << 1,   /* `x` is the middle */
    TEXT_RIGHT = 1 << 2,     /* `x` is the end */
} TextStyle;

/* The scale for a cvar's value: `wanted`, or `automatic` if that is 0. Never below 1, nor so large that
 * `fit_width` by `fit_height` units would not fit the window. */
float canvas_fit_scale(float wanted, float automatic, int width, int height, float fit_width, float fit_height);
/* The largest whole scale that leaves a window `height` pixels tall at least `units` units. */
float canvas_whole_scale(int height, int units);
/* The scale of menus and other pages of text, which need CLASSIC_WIDTH by PAGE_HEIGHT units. */
float canvas_page_scale(float wanted, int width, int height);

/* A whole window of `width` by `height` pixels. */
Canvas canvas_over(DrawList *list, const Picture *font, int width, int height, float scale);
Canvas canvas_with_glyphs(Canvas canvas, GlyphSource more_glyphs);
/* A part of `canvas`, with its origin at the area's corner. */
Canvas canvas_part(const Canvas *canvas, Area area);
/* A part of that size, centred across. `down` places it: 0 at the top, 0.5 in the middle, 1 at the bottom. */
Canvas canvas_centred(const Canvas *canvas, float width, float height, float down);
/* The same place, with units `factor` times as large. */
Canvas canvas_zoomed(const Canvas *canvas, float factor);
Canvas canvas_faded(const Canvas *canvas, float alpha);
Canvas canvas_clipped(const Canvas *canvas, Area area);
/* Whether the point, in window pixels, lies in the area. */
bool canvas_hits(const Canvas *canvas, Area area, float pixel_x, float pixel_y);

Colour canvas_palette_colour(const Palette *palette, int index);
void canvas_fill(const Canvas *canvas, Area area, Colour colour);
/* These draw nothing for a NULL picture. */
void canvas_picture(const Canvas *canvas, float x, float y, const Picture *picture);
void canvas_stretch(const Canvas *canvas, Area area, const Picture *picture);
/* `source` is in the picture's own units. */
void canvas_picture_part(const Canvas *canvas, Area area, const Picture *picture, Area source);
/* Repeats the picture over the area, on a grid that starts at the canvas's origin. */
void canvas_tile(const Canvas *canvas, Area area, const Picture *picture);

void canvas_glyph(const Canvas *canvas, float x, float y, int glyph);
/* `cell` is the place of one cell. A wide character goes on into the next, and a mark lies over the one before. */
void canvas_character(const Canvas *canvas, Area cell, Character character);
/* One line. `style` is TextStyle bits, and `length` is in bytes. */
void canvas_text(const Canvas *canvas, float x, float y, unsigned style, const char *text);
void canvas_text_n(const Canvas *canvas, float x, float y, unsigned style, const char *text, size_t length);
void canvas_format(const Canvas *canvas, float x, float y, unsigned style, const char *format, ...) PRINTF_LIKE(5, 6);

/* The units that a row of text needs beyond GLYPH_SIZE, half above and half below. Other scripts need some where
 * a glyph has few pixels, and CJK always does. */
float canvas_leading(const Canvas *canvas, const char *text, size_t length);
/* The length in bytes of the first row of `text` in `columns` cells: up to a newline, else to the last space that fits,
 * or to the last place where CJK may break.
 * Sets `*next` to the start of the following row, or to the text's NUL. */
size_t canvas_wrap(const char *text, size_t columns, const char **next);
