/* `r_softparticles`: a small copy of the view's depth, by which particles fade as they near what is behind them.
 * `r_reflections` reads it too, with a copy of the colours. Each is taken only if what needs it is in view.
 * Zeroed, it is ready. */
#pragma once

#include "renderer_gl/gpu/small_target.h"
#include "renderer_gl/post/targets.h"

typedef struct {
    SmallTarget small;
    SmallTarget resolved; /* only with multisampling, which cannot be scaled as it is copied */
    SmallTarget colour;
    bool window_checked, window_fits;
} DepthCopy;

/* Comes between the opaque things and the translucent ones. Sets frame->soft_depth and frame->opaque_colour, or
 * leaves them 0. */
void depth_copy_take(DepthCopy *copy, const Targets *targets, Gpu *gpu, Frame *frame);
void depth_copy_free(DepthCopy *copy, Gpu *gpu);
