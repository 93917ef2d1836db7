/* The baked light for a model at a point, from the map's light grid or else from the lightmap of the floor below.
 * A sample keeps each light style's colour separate, so it stays valid as the styles animate. */
#pragma once

#include "engine/base/vec.h"

typedef struct Bsp Bsp;

enum { LIGHT_MAX_STYLES = 4 };

typedef struct {
    Vec3 colours[LIGHT_MAX_STYLES]; /* red, green and blue in the lightmap's units, where a byte runs to 255 */
    uint16_t styles[LIGHT_MAX_STYLES];
    uint8_t style_count;
    bool unlit;    /* the map has no light at all */
    bool hit;      /* there is a floor below */
    float floor_z; /* its height, where a shadow falls */
    uint32_t face; /* which of the BSP's it is */
} LightSample;

LightSample light_sample(const Bsp *bsp, Vec3 point);
/* Faster for a point that has moved a little, given its last sample's `face`. Any number is safe. */
LightSample light_sample_again(const Bsp *bsp, Vec3 point, uint32_t likely_face);
/* Samples the lightmap of one of the BSP's brush models, placed at `origin`, below the point. */
LightSample light_sample_brush(const Bsp *bsp, uint32_t model, Vec3 origin, Vec3 point);
/* The sum of the sample's colours, each times its style's value. A style at or past `value_count` counts as 1.
 * An unlit map gives 255. */
Vec3 light_apply_styles(const LightSample *sample, const float *values, size_t value_count);
