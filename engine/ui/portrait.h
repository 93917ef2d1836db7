/* Paints a model into a picture for a menu. A view of the scene would lie beneath the menu, and in the level's fog. */
#pragma once

#include "engine/base/arena.h"
#include "engine/formats/images/palette.h"
#include "engine/formats/models/mdl.h"

typedef struct {
    const Mdl *mdl;
    const Palette *palette;
    uint8_t dyes[PALETTE_COLOURS]; /* what each of the skin's colours becomes */
    double time;                   /* the model stands and turns; at 0 it faces the viewer */
    int width, height;
} Portrait;

/* An indexed image, with holes around the model. It has no pixels when memory runs out. */
Image portrait_paint(const Portrait *portrait, Arena *arena);
