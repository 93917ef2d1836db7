/* The atlas for a game that has no particles/particlefont.tga: the standard cells, painted by formulas. No GL. */
#pragma once

#include "engine/base/common.h"

enum { SCRIPT_ATLAS_SIDE = 512 };

/* Writes SCRIPT_ATLAS_SIDE² RGBA texels, not premultiplied. */
void script_atlas_paint(uint8_t *rgba);
