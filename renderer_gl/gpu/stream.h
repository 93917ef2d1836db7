/* Data for one frame or one view: gathered in memory, then sent in one upload to fresh storage, so that the driver
 * never waits for a buffer in use. A zeroed Stream is empty and ready. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

typedef struct {
    ARRAY(uint8_t) bytes;
    GLuint buffer; /* keeps its name from the first upload on; bind it to any target */
} Stream;

/* Room for `size` bytes, not cleared, to be filled before the next call. `*offset` is their place in the buffer, a
 * multiple of `alignment` (16, or the limits' `uniform_alignment` for a block). NULL when memory runs out. */
void *stream_add(Stream *stream, size_t size, size_t alignment, size_t *offset);
/* The same, filled from `data`. */
bool stream_put(Stream *stream, const void *data, size_t size, size_t alignment, size_t *offset);
/* Sends what was added, if anything was, and starts afresh. */
void stream_upload(Gpu *gpu, Stream *stream);
void stream_free(Stream *stream);
/* Makes `*texture` a buffer texture over a stream that has been uploaded, unless it is one already. */
void stream_view(Gpu *gpu, const Stream *stream, GLenum format, GLuint *texture);
