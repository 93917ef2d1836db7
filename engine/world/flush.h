/* Whether a brush entity's faces would fight the world's for the same pixels. */
#pragma once

#include "engine/base/vec.h"

typedef struct Bsp Bsp;

/* True if brush model `model` of the map, standing unturned at `origin`, has a face that lies in one of the world's,
 * beside it or just behind it. It is also true of a model that is too intricate to be sure about quickly. */
bool flush_with_world(const Bsp *bsp, uint32_t model, Vec3 origin);
