/* Where a luxel's light comes from: as the map's compiler noted, or else as guessed from the lightmap, which grows
 * brighter towards its lights. No GL. */
#pragma once

#include "engine/formats/bsp/bsp.h"

/* Of unit length, in the space of a normal map. `first` is the first luxel of one of the face's styles. */
Vec3 light_direction_at(const Bsp *bsp, const BspFace *face, size_t first, int x, int y);
float light_brightness_at(const Bsp *bsp, size_t luxel);
