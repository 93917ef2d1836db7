#include "renderer_gl/gpu/attributes.h"

void attributes_enable(Gpu *gpu, GLuint *vertex_array, const VertexLayout *layout)
{
    if (!*vertex_array)
        glGenVertexArrays(1, vertex_array);
    gpu_bind_vertex_array(gpu, *vertex_array);
    for (size_t i = 0; i < layout->count; i++) {
        glEnableVertexAttribArray(layout->attributes[i].location);
        glVertexAttribDivisor(layout->attributes[i].location, layout->per_instance ? 1 : 0);
    }
}

void attributes_point(const VertexLayout *layout, GLuint buffer, size_t offset)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (size_t i = 0; i < layout->count; i++) {
        const Attribute *attribute = &layout->attributes[i];
        const GLsizei stride = (GLsizei)layout->stride;
        const void *start = gpu_offset(offset + attribute->offset);
        if (attribute->raw)
            glVertexAttribIPointer(attribute->location, attribute->components, attribute->type, stride, start);
        else
            glVertexAttribPointer(attribute->location, attribute->components, attribute->type, attribute->normalised,
                                  stride, start);
    }
}

void attributes_capture(Gpu *gpu, size_t first, size_t count, size_t instances)
{
    attributes_begin_capture();
    gpu_draw_arrays(gpu, GL_POINTS, first, count, instances);
    attributes_end_capture();
}

void attributes_begin_capture(void)
{
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
}

void attributes_end_capture(void)
{
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
}
