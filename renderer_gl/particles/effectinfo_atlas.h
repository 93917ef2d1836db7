/* The atlas for a game that has no particles/particlefont.tga: the standard cells, painted by formulas. No GL. */
#pragma once

#include "engine/base/common.h"

enum { EFFECTINFO_ATLAS_SIDE = 512 };

/* Writes EFFECTINFO_ATLAS_SIDE² RGBA texels, not premultiplied. */
void effectinfo_atlas_paint(uint8_t *rgba);
