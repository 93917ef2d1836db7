/* The part of gpu.h that every frame uses: the state cache, uploads and draws. */
#include "renderer_gl/gpu/gpu.h"

#define IN_FRONT_DEPTHS 0.3

static void set_enabled(GLenum capability, bool enabled)
{
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static void apply_state(Gpu *gpu, DrawState state, bool all)
{
    const DrawState old = gpu->state;
    gpu->state = state;
    if (all || state.blend != old.blend) {
        set_enabled(GL_BLEND, state.blend != BLEND_NONE);
        if (state.blend == BLEND_WEIGHTED)
            glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
        else if (state.blend == BLEND_PREMULTIPLIED)
            glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        else if (state.blend == BLEND_GLOWING)
            glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC1_COLOR, GL_ONE, GL_ONE_MINUS_SRC1_ALPHA);
        else if (state.blend == BLEND_SCREEN)
            glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
        else if (state.blend == BLEND_DARKEN)
            glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_COLOR);
    }
    if (all || state.depth != old.depth) {
        set_enabled(GL_DEPTH_TEST, state.depth != DEPTH_IGNORE);
        glDepthMask(state.depth == DEPTH_WRITE);
    }
    if (all || state.bias != old.bias) {
        static const struct {
            float slope, units;
        } offsets[] = {[BIAS_NEARER] = {-1, -4}, [BIAS_FARTHER] = {0.25f, 4}, [BIAS_SLIGHTLY_NEARER] = {0, -2}};
        set_enabled(GL_POLYGON_OFFSET_FILL, state.bias != BIAS_NONE);
        set_enabled(GL_POLYGON_OFFSET_LINE, state.bias != BIAS_NONE);
        if (state.bias != BIAS_NONE)
            glPolygonOffset(offsets[state.bias].slope, offsets[state.bias].units);
    }
    if (all || state.two_sided != old.two_sided)
        set_enabled(GL_CULL_FACE, !state.two_sided);
    if (all || state.in_front != old.in_front)
        glDepthRange(0, state.in_front ? IN_FRONT_DEPTHS : 1);
}

void gpu_reset_state(Gpu *gpu)
{
    apply_state(gpu, (DrawState){0}, true);
}

void gpu_set_state(Gpu *gpu, DrawState state)
{
    apply_state(gpu, state, false);
}

void gpu_bind_vertex_array(Gpu *gpu, GLuint vertex_array)
{
    if (gpu->vertex_array != vertex_array)
        glBindVertexArray(vertex_array);
    gpu->vertex_array = vertex_array;
}

static void activate(Gpu *gpu, int unit)
{
    if (gpu->active_unit != unit)
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gpu->active_unit = unit;
}

void gpu_bind_texture(Gpu *gpu, int unit, GLenum target, GLuint texture, SamplerKind sampler)
{
    TextureUnit *bound = &gpu->units[unit];
    if (bound->texture != texture) {
        activate(gpu, unit);
        glBindTexture(target, texture);
    }
    if (bound->sampler != gpu->samplers[sampler])
        glBindSampler((GLuint)unit, gpu->samplers[sampler]);
    *bound = (TextureUnit){texture, gpu->samplers[sampler]};
}

void gpu_edit_texture(Gpu *gpu, GLenum target, GLuint *texture)
{
    if (*texture == 0)
        glGenTextures(1, texture);
    /* No shader reads this unit, so what is bound for drawing stays bound. */
    activate(gpu, GPU_TEXTURE_UNITS);
    glBindTexture(target, *texture);
}

void gpu_delete_texture(Gpu *gpu, GLuint *texture)
{
    for (int unit = 0; unit < GPU_TEXTURE_UNITS; unit++)
        if (gpu->units[unit].texture == *texture)
            gpu->units[unit].texture = 0;
    glDeleteTextures(1, texture);
    *texture = 0;
}

void gpu_delete_vertex_array(Gpu *gpu, GLuint *vertex_array)
{
    if (gpu->vertex_array == *vertex_array)
        gpu->vertex_array = 0;
    glDeleteVertexArrays(1, vertex_array);
    *vertex_array = 0;
}

void gpu_delete_buffer(GLuint *buffer)
{
    glDeleteBuffers(1, buffer);
    *buffer = 0;
}

void gpu_fill_buffer(Gpu *gpu, GLenum target, GLuint *buffer, const void *data, size_t size, GLenum usage)
{
    if (*buffer == 0)
        glGenBuffers(1, buffer);
    glBindBuffer(target, *buffer);
    glBufferData(target, (GLsizeiptr)size, data, usage);
    gpu->stats.bytes_uploaded += data ? size : 0;
}

void gpu_draw_arrays(Gpu *gpu, GLenum mode, size_t first, size_t count, size_t instances)
{
    if (count == 0 || instances == 0)
        return;
    if (instances == 1)
        glDrawArrays(mode, (GLint)first, (GLsizei)count);
    else
        glDrawArraysInstanced(mode, (GLint)first, (GLsizei)count, (GLsizei)instances);
    gpu->stats.draws++;
    if (mode == GL_TRIANGLES)
        gpu->stats.triangles += (uint32_t)(count / 3 * instances);
    else if (mode == GL_TRIANGLE_STRIP || mode == GL_TRIANGLE_FAN)
        gpu->stats.triangles += (uint32_t)((count - 2) * instances);
}

void gpu_draw_elements(Gpu *gpu, GLenum index_type, size_t first, size_t count, size_t instances)
{
    if (count == 0 || instances == 0)
        return;
    const void *offset = gpu_offset(first * (index_type == GL_UNSIGNED_INT ? 4 : 2));
    if (instances == 1)
        glDrawElements(GL_TRIANGLES, (GLsizei)count, index_type, offset);
    else
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count, index_type, offset, (GLsizei)instances);
    gpu->stats.draws++;
    gpu->stats.triangles += (uint32_t)(count / 3 * instances);
}
