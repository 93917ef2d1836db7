/* A frame's dynamic lights, as the block `Lights` in lights.glsl. A few are simply listed. With more, the space around
 * them is cut into slabs along each axis: a slab has a bit for each light that reaches it, so a pixel visits only the
 * lights that are in all three of its slabs. A block is far cheaper for a pixel to read than a buffer texture. */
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
