/* All that depends on the driver: extensions, each used only where it is present, and known costs. This is the one
 * place that asks. */
#pragma once

#include "renderer_gl/gl_renderer.h"

#include <glad/gl.h>

enum { EXTENSION_TEXTURE_MAX_ANISOTROPY = 0x84FE };

/* Zeroed, it is plain GL 3.3. */
typedef struct {
    float most_anisotropy; /* 0 without the extension */
    bool slow_clears;      /* a clear may cost as much as drawing every pixel */
    bool is_software;      /* the CPU draws, so each triangle is dear */
    bool late_waits;       /* waiting for a query sleeps well past its end */
    void(GLAD_API_PTR *set_debug_callback)(GLDEBUGPROC callback, const void *user);
} Extensions;

/* With `minimum_limits` it finds only the debug extension, which changes no picture and no cost. */
Extensions extensions_find(const GlRendererOptions *options);
