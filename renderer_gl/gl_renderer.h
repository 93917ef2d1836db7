/* The renderer for OpenGL 3.3 core. This is the module's only public header.
 *
 * It draws into the current context's default framebuffer, which should have 24 bits of depth and 8 of stencil, and
 * one sample a pixel: `vid_fsaa` uses a target of the renderer's own. That context must be current for every call. */
#pragma once

#include "engine/base/clock.h"
#include "engine/base/jobs.h"
#include "engine/base/log.h"
#include "engine/scene/renderer.h"

typedef void (*GlFunction)(void);

typedef struct {
    GlFunction (*find_function)(const char *name);
    Log log;
    Jobs jobs;
    bool minimum_limits; /* use no more than GL 3.3 promises, and no extension, whatever the driver offers */
    bool debug;          /* log the driver's errors and warnings, and count them in RenderStats */
    bool any_anisotropy; /* use anisotropic filtering even on llvmpipe, which is safe only in simple scenes */
    bool pace_frames;    /* keep at most two frames in flight; for an offscreen surface, which has no swap */
    bool like_nvidia;    /* avoid clears and blocking waits as on NVIDIA's driver, whichever driver this is */
    Clock clock;         /* tells whether occlusion culling pays; may be zeroed */
    /* Threads that nothing else waits for, to build levels of detail. Without them, those are built within a
     * frame, and so every run draws the same pictures. */
    Jobs spare_jobs;
} GlRendererOptions;

/* NULL if the driver is below GL 3.3, or memory runs out. */
Renderer *gl_renderer_create(const GlRendererOptions *options, Error *error);
/* Takes NULL. */
void gl_renderer_destroy(Renderer *renderer);
