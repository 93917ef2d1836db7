#include "renderer_gl/particles/depth_copy.h"

enum { LEAST_HEIGHT = 270 };

/* GL blits depth only between buffers of the same format, so the window's must be 24 + 8. */
static bool window_fits(DepthCopy *copy)
{
    if (!copy->window_checked) {
        GLint kind = GL_NONE, depth = 0, stencil = 0;
        glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
        if (kind != GL_NONE) {
            glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE,
                                                  &depth);
            glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE,
                                                  &stencil);
        }
        copy->window_fits = depth == 24 && stencil == 8;
        copy->window_checked = true;
    }
    return copy->window_fits;
}

static bool fill(DepthCopy *copy, Gpu *gpu, GLuint framebuffer, Rect view, bool multisampled)
{
    const int scale = int_max(view.height / LEAST_HEIGHT, 1);
    if (!small_target_fit(&copy->small, gpu, GL_DEPTH24_STENCIL8, int_max(view.width / scale, 1), view.height / scale))
        return false;
    if (multisampled && scale > 1) {
        if (!small_target_fit(&copy->resolved, gpu, GL_DEPTH24_STENCIL8, view.width, view.height))
            return false;
        small_target_copy(&copy->resolved, framebuffer, view);
        framebuffer = copy->resolved.framebuffer;
    }
    small_target_copy(&copy->small, framebuffer, view);
    return true;
}

static GLuint copy_colour(DepthCopy *copy, Gpu *gpu, GLuint framebuffer, Rect view, bool multisampled)
{
    const int scale = multisampled ? 1 : int_max(view.height / (2 * LEAST_HEIGHT), 1);
    if (!small_target_fit(&copy->colour, gpu, GL_RGBA8, int_max(view.width / scale, 1), view.height / scale))
        return 0;
    small_target_copy(&copy->colour, framebuffer, view);
    return copy->colour.texture;
}

void depth_copy_take(DepthCopy *copy, const Targets *targets, Gpu *gpu, Frame *frame)
{
    if (!(frame->has_soft_particles || frame->has_reflections) ||
        !(targets->in_use || frame->window || window_fits(copy)))
        return;
    const Rect view = targets->in_use ? (Rect){0, 0, targets->width, targets->height} : frame_window_rect(frame);
    const GLuint framebuffer = targets->in_use ? targets->view.drawn : frame->window;
    if (targets->scissored) /* which would cut the copy too */
        glDisable(GL_SCISSOR_TEST);
    const bool multisampled = targets->in_use && targets->samples > 0;
    if (fill(copy, gpu, framebuffer, view, multisampled))
        frame->soft_depth = copy->small.texture;
    if (frame->has_reflections)
        frame->opaque_colour = copy_colour(copy, gpu, framebuffer, view, multisampled);
    if (targets->scissored)
        glEnable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void depth_copy_free(DepthCopy *copy, Gpu *gpu)
{
    small_target_free(&copy->small, gpu);
    small_target_free(&copy->colour, gpu);
    small_target_free(&copy->resolved, gpu);
}
