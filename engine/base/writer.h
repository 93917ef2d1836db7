/* Builds a message or a file in memory, little-endian. A zeroed Writer is empty and ready.
 * When memory runs out it sets `failed` and drops all later writes, so check once, at the end. */
#pragma once

#include "engine/base/reader.h"
#include "engine/base/vec.h"

typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
    bool failed;
} Writer;

void writer_put(Writer *out, const void *data, size_t size);
void writer_zeros(Writer *out, size_t size);
/* These keep the low bits, so they write signed values too. */
void writer_u8(Writer *out, uint32_t value);
void writer_u16(Writer *out, uint32_t value);
void writer_u32(Writer *out, uint32_t value);
void writer_f32(Writer *out, float value);
void writer_vec3(Writer *out, Vec3 value);
/* A string with its NUL. */
void writer_text(Writer *out, const char *text);
/* Formatted text with no NUL. */
void writer_format(Writer *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* Room past the end, or NULL, for the caller to fill and add to `out->size`. */
uint8_t *writer_make_room(Writer *out, size_t size);
/* Overwrites four bytes that were written before. */
void writer_patch_u32(Writer *out, size_t offset, uint32_t value);

/* Memory that is mostly zero, as entities' fields are, with the zeros left out. That is quicker than a plain copy,
 * whose cost is in touching new pages. It is no file format: the reader trusts it, and must be given the same size. */
void writer_put_sparse(Writer *out, const void *data, size_t size);
void reader_copy_sparse(Reader *in, void *data, size_t size);
/* The most that `size` bytes can take. */
size_t writer_sparse_limit(size_t size);
/* Bytes after their 32-bit count. */
void writer_put_sized(Writer *out, Bytes bytes);
Bytes reader_take_sized(Reader *in);

/* What was written. Both are valid until the next write. */
Bytes writer_bytes(const Writer *out);
const char *writer_as_text(Writer *out);

/* Empties the writer and keeps its room. */
void writer_clear(Writer *out);
void writer_free(Writer *out);
