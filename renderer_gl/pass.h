/* A pass draws one kind of thing. The renderer takes all the passes in passes.c through each step together:
 *
 *     once a frame:   advance
 *     for each view:  collect, (translucent things are sorted), prepare, (the stream is uploaded), draw by stage
 *     once a frame:   draw STAGE_OVERLAY
 *
 * Only `advance` may change what later views and frames show. A pass's state is `size` bytes that start zeroed, and any
 * of its functions may be NULL. */
#pragma once

#include "renderer_gl/frame.h"

typedef enum {
    STAGE_FEEDBACK, /* transform feedback for this view, such as skinning; before shadows, with no target bound */
    STAGE_CASTERS,  /* into the atlas of model_shadows.h */
    STAGE_WEAPON,   /* what is opaque and in front of everything, so that it hides pixels before they are shaded */
    STAGE_WORLD,    /* opaque brushes and sky */
    STAGE_OPAQUE,   /* models, sprites and square particles */
    STAGE_DECALS,   /* under r_shadows the stencil buffer is clear; its test must be left off */
    /* Here the translucent list is drawn. */
    STAGE_EFFECTS,   /* over all of that: coronas, lines, a translucent weapon */
    STAGE_WIREFRAME, /* only under r_showtris, with polygons as lines: see FRAME_WIREFRAME_STATE */
    STAGE_POST,      /* the view is now in the window: bloom */
    STAGE_OVERLAY,   /* the interface, over the whole window, after all the views */
} PassStage;

/* The live particles, which share `cl_maxparticles`. Each pass updates its own share as it advances. */
typedef struct {
    uint32_t classic;
    uint32_t gpu; /* those of effectinfo.txt too */
} ParticleCounts;

/* r_showtris 1 shows every triangle that was sent, and 2 only those in sight. Draw them with emit_wire(). */
#define FRAME_WIREFRAME_STATE(frame)                                                                                   \
    ((DrawState){.depth = (frame)->settings->show_triangles == 1 ? DEPTH_IGNORE : DEPTH_TEST, .bias = BIAS_NEARER})

typedef struct {
    size_t size;
    bool is_overlay; /* `collect` and `prepare` are called once a frame, even if the scene has no view */

    bool (*create)(void *pass, Gpu *gpu, Error *error);
    /* Comes after `release`, and also if `create` failed. */
    void (*destroy)(void *pass, Gpu *gpu);
    /* gpu->palette is new: drop the pictures. Comes after `release`. */
    void (*set_palette)(void *pass, Gpu *gpu);
    /* Gets every upload, takes those of its kind that it does not have yet, and warms their shaders. */
    bool (*upload)(void *pass, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error);
    /* Drops every model. */
    void (*release)(void *pass, Gpu *gpu);

    /* Moves what changes with time on to scene->time. No view is bound. Not called for a scene with no view. */
    void (*advance)(void *pass, Gpu *gpu, const Scene *scene, ParticleCounts *particles);

    /* Culls, and adds to the translucent list. */
    void (*collect)(void *pass, Gpu *gpu, Frame *frame);
    /* Fills the stream. frame->translucent is in its final order; the pass's own items have `pass == frame->pass`. */
    void (*prepare)(void *pass, Gpu *gpu, Frame *frame);
    void (*draw)(void *pass, Gpu *gpu, const Frame *frame, PassStage stage);
    /* Draws a run of the pass's own items in order, with DEPTH_TEST, frame->blend and frame->variant. */
    void (*draw_translucent)(void *pass, Gpu *gpu, const Frame *frame, const Translucent *items, size_t count);
    /* Draws what blocks light into one of frame->shadows->views. Comes after STAGE_FEEDBACK. */
    void (*cast)(void *pass, Gpu *gpu, const Frame *frame, size_t view);
} PassType;

/* In the order that they are called. NULL past the last. */
const PassType *pass_type_at(size_t index);
