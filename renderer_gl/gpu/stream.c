#include "renderer_gl/gpu/stream.h"

#include <string.h>

void *stream_add(Stream *stream, size_t size, size_t alignment, size_t *offset)
{
    const size_t start = (stream->bytes.count + alignment - 1) / alignment * alignment;
    if (size >= SIZE_MAX - start || !array_reserve(&stream->bytes, start + size + 1))
        return NULL;
    memset(stream->bytes.items + stream->bytes.count, 0, start - stream->bytes.count);
    stream->bytes.count = start + size;
    *offset = start;
    return stream->bytes.items + start;
}

bool stream_put(Stream *stream, const void *data, size_t size, size_t alignment, size_t *offset)
{
    void *room = stream_add(stream, size, alignment, offset);
    if (room && size > 0)
        memcpy(room, data, size);
    return room != NULL;
}

void stream_upload(Gpu *gpu, Stream *stream)
{
    if (stream->bytes.count > 0)
        gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &stream->buffer, stream->bytes.items, stream->bytes.count,
                        GL_STREAM_DRAW);
    stream->bytes.count = 0;
}

void stream_free(Stream *stream)
{
    array_free(&stream->bytes);
    gpu_delete_buffer(&stream->buffer);
}

void stream_view(Gpu *gpu, const Stream *stream, GLenum format, GLuint *texture)
{
    if (*texture)
        return;
    gpu_edit_texture(gpu, GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, stream->buffer);
}
