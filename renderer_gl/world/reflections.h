/* Which liquids reflect under r_reflections, and how much sky lies over them. glsl/world/reflection.glsl looks for a
 * reflection in the view, and shows that much sky where it finds none. No GL. */
#pragma once

#include "engine/formats/bsp/bsp.h"

/* Lava and teleporters give off light, which would drown a reflection. */
static inline bool reflections_show_on(uint16_t surface_flags)
{
    return surface_flags & (SURFACE_WATER | SURFACE_SLIME);
}

/* From 0 to 127, at a corner of a face. `inside` is another point of that face. */
int8_t reflections_open_sky(const Bsp *bsp, Vec3 corner, Vec3 inside);
