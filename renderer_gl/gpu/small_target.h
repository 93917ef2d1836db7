/* One texture to draw or copy into, for effects that work at a fraction of the view's size. Zeroed, it is ready. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

typedef struct {
    GLuint framebuffer, texture;
    GLenum format; /* of colour, or GL_DEPTH24_STENCIL8 */
    int width, height;
    bool refused; /* by the driver */
} SmallTarget;

/* Makes it afresh if it has another format or size, and then leaves it bound. False if it cannot be used. */
bool small_target_fit(SmallTarget *target, Gpu *gpu, GLenum format, int width, int height);
/* Fills it from a part of another framebuffer, counted from the bottom left. Both are left bound. */
void small_target_copy(const SmallTarget *target, GLuint framebuffer, Rect part);
void small_target_free(SmallTarget *target, Gpu *gpu);
