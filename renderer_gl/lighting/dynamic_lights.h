/* A frame's dynamic lights, as the block `Lights` in light_block.glsl. A few are simply listed, and more are found
 * through light_slabs.h. A block is far cheaper for a pixel to read than a buffer texture.
 *
 * Quake's falloff adds the distance to a face's plane to the distance along it, so a light reaches much less than its
 * sphere. On a face that looks along an axis, it stays within its radius along the four diagonals that join that axis
 * to another. Such faces use slabs along those diagonals, and the rest use slabs along the three axes. */
#pragma once

#include "renderer_gl/frame.h"

/* The second is as many as fit, with their slabs, in the 16 KB that GL 3.3 promises a block. */
enum { FEW_LIGHTS = 2, MOST_LIGHTS = 256 };

/* Zeroed, it is ready. */
typedef struct {
    ARRAY(SceneLight) visible;
    SortItems order;
    Box bounds;
    size_t block_offset;
} DynamicLights;

/* Keeps the nearest MOST_LIGHTS of those in view. */
void dynamic_lights_collect(DynamicLights *lights, Frame *frame);
bool dynamic_lights_touch(const DynamicLights *lights, Box box);
/* False when memory runs out. */
bool dynamic_lights_prepare(DynamicLights *lights, const Gpu *gpu, Frame *frame);
void dynamic_lights_bind(const DynamicLights *lights, const Frame *frame, GLuint block);
void dynamic_lights_free(DynamicLights *lights);

static inline bool dynamic_lights_are_many(const DynamicLights *lights)
{
    return lights->visible.count > FEW_LIGHTS;
}
