/* Detects brush entities whose faces would z-fight with the world's. */
#pragma once

#include "engine/base/vec.h"

typedef struct Bsp Bsp;

/* True if brush model `model`, unrotated at `origin`, has a face that is coplanar with a nearby face of the world, or
 * just behind one. It is also true if the model is too complex to check quickly. */
bool flush_with_world(const Bsp *bsp, uint32_t model, Vec3 origin);
