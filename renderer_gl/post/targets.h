/* Where a view is drawn. That is straight into the window, unless an effect needs a target of its own: multisampling,
 * r_scale, r_softemu, the underwater warp, order-independent transparency, or a sky room. A zeroed Targets is ready. */
#pragma once

#include "renderer_gl/frame.h"

enum { TARGET_MAX_COLOURS = 3 };

/* Colour textures, and the multisampled buffers that are drawn in their place when there are samples. */
typedef struct {
    GLuint drawn, resolved; /* framebuffers; `resolved` only with samples */
    GLuint textures[TARGET_MAX_COLOURS];
    GLuint sampled[TARGET_MAX_COLOURS];
    int colour_count;
} Target;

typedef struct {
    int width, height, samples;
    GLuint depth;
    Target view, weighted;
    bool weighted_is_clear; /* as targets_end_weighted left it */
    bool refused;           /* by the driver, at this size */
    bool in_use;            /* in this frame */
    bool scissored; /* the view is being drawn straight into a window that it shares, with the scissor test on */
} Targets;

void targets_warm_up(Gpu *gpu, const Scene *settings);
/* Binds and clears what the view is drawn into. The first view also clears the rest of the window. */
void targets_begin_view(Targets *targets, Gpu *gpu, const Frame *frame);
/* On drivers with slow clears, fills the pixels that nothing has covered with the clear colour. */
void targets_end_opaque(const Targets *targets, Gpu *gpu, const Frame *frame);
/* Starts to gather translucent things in any order. False if they are to be blended in order. */
bool targets_begin_weighted(Targets *targets, Gpu *gpu, const Frame *frame);
/* Lays what was gathered over the view. */
void targets_end_weighted(Targets *targets, Gpu *gpu, const Frame *frame);
/* Puts the view into the window, and leaves the window bound. */
void targets_end_view(Targets *targets, Gpu *gpu, const Frame *frame);
/* In place of that, leaves the view in a texture and returns it. 0 if the driver has refused one. */
GLuint targets_keep_view(const Targets *targets);
void targets_free(Targets *targets, Gpu *gpu);
