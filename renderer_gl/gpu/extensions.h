/* All that depends on the driver: extensions, each used only where it is present, and known costs. This is the one
 * place that asks. */
#pragma once

#include "renderer_gl/gl_renderer.h"

#include <glad/gl.h>

enum { EXTENSION_TEXTURE_MAX_ANISOTROPY = 0x84FE, EXTENSION_COMPLETION_STATUS = 0x91B1 };

/* Zeroed, it is plain GL 3.3. */
typedef struct {
    float most_anisotropy;     /* 0 without the extension */
    bool compiles_in_parallel; /* on threads of its own, and says whether a program is done */
    bool resolves_any_format;  /* samples can be blitted to the window, whatever its format */
    bool slow_clears;          /* a clear may cost as much as drawing every pixel */
    bool is_software;          /* the CPU draws, so each triangle is dear */
    bool late_waits;           /* waiting for a query sleeps well past its end */
    void(GLAD_API_PTR *set_debug_callback)(GLDEBUGPROC callback, const void *user);
} Extensions;

/* With `minimum_limits` it finds only the debug extension, which changes no picture and no cost. */
Extensions extensions_find(const GlRendererOptions *options);
