#include "renderer_gl/gpu/small_target.h"

bool small_target_fit(SmallTarget *target, Gpu *gpu, GLenum format, int width, int height)
{
    if (target->format == format && target->width == width && target->height == height)
        return !target->refused;
    small_target_free(target, gpu);
    *target = (SmallTarget){.format = format, .width = width, .height = height};
    const bool is_depth = format == GL_DEPTH24_STENCIL8;
    gpu_edit_texture(gpu, GL_TEXTURE_2D, &target->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, is_depth ? GL_DEPTH_STENCIL : GL_RGB,
                 is_depth ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           target->texture, 0);
    if (is_depth) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    target->refused = glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE;
    if (target->refused)
        log_warning(&gpu->log, "The driver cannot draw into format 0x%X: some effects are off", (unsigned)format);
    return !target->refused;
}

void small_target_copy(const SmallTarget *target, GLuint framebuffer, Rect part)
{
    const bool is_depth = target->format == GL_DEPTH24_STENCIL8;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glBlitFramebuffer(part.x, part.y, part.x + part.width, part.y + part.height, 0, 0, target->width, target->height,
                      is_depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, is_depth ? GL_NEAREST : GL_LINEAR);
}

void small_target_free(SmallTarget *target, Gpu *gpu)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    gpu_delete_texture(gpu, &target->texture);
    *target = (SmallTarget){0};
}
