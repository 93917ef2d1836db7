/* Where a luxel's light comes from. The map's compiler may have noted it. Otherwise it is the mean direction of the
 * map's lights, less those that would make the luxel brighter than it is, and so must be hidden from it. Light that
 * they do not explain comes from the sun, or from where the lightmap grows brighter. No ray is traced, and a luxel's
 * direction depends on its place alone, so faces meet with no seam. No GL. */
#pragma once

#include "engine/world/baked_lights.h"
#include "renderer_gl/lighting/luxel_grid.h"

/* What one face's luxels share. */
typedef struct {
    const Bsp *bsp;
    const BspFace *face;
    LuxelGrid grid;
    NearLights near;
    Vec3 luxel_axes[2];
    Vec3 right, up; /* of its normal map */
    Vec3 usual_lean;
} FaceLights;

FaceLights face_lights_find(const BakedLights *lights, const Bsp *bsp, const BspFace *face);
/* Of unit length, in the space of a normal map. `style` counts among the face's own. */
Vec3 light_direction_at(const FaceLights *lights, size_t style, int x, int y);
float light_brightness_at(const Bsp *bsp, size_t luxel);
