/* Draws the world and brush entities into a side of a light's shadow cube. Fences block light where they are solid,
 * and liquids do not. */
#pragma once

#include "renderer_gl/world/brush_cull.h"

void brush_casters_warm_up(Gpu *gpu);
/* `ranges` is scratch space. */
void brush_casters_draw(IndexRanges *ranges, const BrushModels *models, Gpu *gpu, const Frame *frame,
                        const ShadowView *view);
