/* Paints MDL models into an indexed picture, on the CPU, for the small views in menus. */
#pragma once

#include "engine/base/arena.h"
#include "engine/formats/images/palette.h"
#include "engine/formats/models/mdl.h"

typedef struct {
    float x, y;     /* in pixels; a triangle with a NaN among these is left out */
    float nearness; /* the greater hides the lesser */
    float s, t, shade;
} PaintedCorner;

typedef struct {
    const Palette *palette;
    const uint8_t *dyes; /* what each of the skin's colours becomes; may be NULL */
    int width, height;
    const Image *skin;
    uint8_t *pixels;
    float *nearness;
    int64_t budget; /* pixels that may still be tried */
} Painting;

/* It starts as all holes. False when memory runs out. */
bool painting_begin(Painting *painting, const Palette *palette, int width, int height, Arena *arena);
/* `to_light` is in the model's space. */
float painting_shade(MdlPoint point, Vec3 to_light);
/* `corners` has one for each of the model's vertices. */
void painting_add(Painting *painting, const Mdl *mdl, uint32_t image, const PaintedCorner *corners);
Image painting_image(const Painting *painting);
