#include "engine/base/writer.h"

#include "engine/base/array.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* realloc would copy the unused room too, and so touch pages that a large reservation may never need. */
static bool grow(Writer *out, size_t needed)
{
    if (out->size >= out->capacity / 2)
        return array_untyped_reserve(&out->data, &out->capacity, needed, 1);
    Writer larger = {.size = out->size};
    if (!array_untyped_reserve(&larger.data, &larger.capacity, size_max(needed, 2 * out->capacity), 1))
        return false;
    memcpy(larger.data, out->data, out->size);
    writer_free(out);
    *out = larger;
    return true;
}

/* Room for `size` more bytes and a NUL after them, or NULL. */
static inline uint8_t *make_room(Writer *out, size_t size)
{
    if (!out->failed && size >= out->capacity - out->size)
        out->failed = size > SIZE_MAX / 4 || !grow(out, out->size + size + 1);
    return out->failed ? NULL : out->data + out->size;
}

uint8_t *writer_make_room(Writer *out, size_t size)
{
    return make_room(out, size);
}

void writer_put(Writer *out, const void *data, size_t size)
{
    uint8_t *room = make_room(out, size);
    if (!room || !size)
        return;
    memcpy(room, data, size);
    out->size += size;
}

void writer_zeros(Writer *out, size_t size)
{
    uint8_t *room = make_room(out, size);
    if (!room)
        return;
    memset(room, 0, size);
    out->size += size;
}

static void store(uint8_t *bytes, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static void put_number(Writer *out, uint32_t value, size_t size)
{
    uint8_t *room = make_room(out, size);
    if (!room)
        return;
    store(room, value, size);
    out->size += size;
}

void writer_u8(Writer *out, uint32_t value)
{
    put_number(out, value, 1);
}

void writer_u16(Writer *out, uint32_t value)
{
    put_number(out, value, 2);
}

void writer_u32(Writer *out, uint32_t value)
{
    put_number(out, value, 4);
}

void writer_f32(Writer *out, float value)
{
    writer_u32(out, float_bits(value));
}

void writer_vec3(Writer *out, Vec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        writer_f32(out, value.v[axis]);
}

void writer_text(Writer *out, const char *text)
{
    writer_put(out, text, strlen(text) + 1);
}

void writer_format(Writer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    uint8_t *room = length > 0 ? make_room(out, (size_t)length) : NULL;
    if (!room)
        return;
    va_start(arguments, format);
    text_format_list((char *)room, (size_t)length + 1, format, arguments);
    va_end(arguments);
    out->size += (size_t)length;
}

void writer_patch_u32(Writer *out, size_t offset, uint32_t value)
{
    if (out->size >= sizeof value && offset <= out->size - sizeof value)
        store(out->data + offset, value, sizeof value);
}

Bytes writer_bytes(const Writer *out)
{
    return (Bytes){out->data, out->size};
}

const char *writer_as_text(Writer *out)
{
    if (!out->data)
        return "";
    out->data[out->size] = '\0';
    return (const char *)out->data;
}

void writer_clear(Writer *out)
{
    out->size = 0;
    out->failed = false;
}

void writer_free(Writer *out)
{
    free(out->data);
    *out = (Writer){0};
}

enum { GROUP_BYTES = 16, LINE_GROUPS = 4, LINE_BYTES = LINE_GROUPS * GROUP_BYTES };

/* The processor's own prefetching stops at the end of each page. The address may lie outside the object. */
static const void *page_after(const void *place)
{
    return (const void *)((uintptr_t)place + 4096); /* NOLINT(performance-no-int-to-ptr) */
}

size_t writer_sparse_limit(size_t size)
{
    return size / LINE_BYTES + size;
}

/* A byte for each line with a bit for each of its groups, the groups that are not all zero, and then the bytes after
 * the last line. */
void writer_put_sparse(Writer *out, const void *data, size_t size)
{
    const size_t lines = size / LINE_BYTES;
    uint8_t *masks = make_room(out, writer_sparse_limit(size));
    if (!masks)
        return;
    const uint8_t *from = data;
    uint8_t *to = masks + lines;
    /* Every group is written, and an empty one is then written over, since a branch would often be mispredicted. */
    for (size_t line = 0; line < lines; line++) {
        __builtin_prefetch(page_after(from));
        size_t mask = 0;
#pragma GCC unroll 4
        for (int group = 0; group < LINE_GROUPS; group++, from += GROUP_BYTES) {
            uint64_t halves[2];
            memcpy(halves, from, GROUP_BYTES);
            memcpy(to, halves, GROUP_BYTES);
            const size_t keeps = (halves[0] | halves[1]) != 0;
            mask |= keeps << group;
            to += GROUP_BYTES * keeps;
        }
        masks[line] = (uint8_t)mask;
    }
    memcpy(to, from, size % LINE_BYTES);
    out->size = (size_t)(to - out->data) + size % LINE_BYTES;
}

void reader_copy_sparse(Reader *in, void *data, size_t size)
{
    static const uint8_t zeros[GROUP_BYTES];
    const size_t lines = size / LINE_BYTES;
    const uint8_t *masks = reader_take(in, lines);
    if (!masks)
        return;
    uint8_t *to = data;
    const uint8_t *from = masks + lines;
    for (size_t line = 0; line < lines; line++) {
        __builtin_prefetch(page_after(to), 1);
        const size_t mask = masks[line];
#pragma GCC unroll 4
        for (int group = 0; group < LINE_GROUPS; group++, to += GROUP_BYTES) {
            const size_t is_kept = mask >> group & 1;
            memcpy(to, is_kept ? from : zeros, GROUP_BYTES);
            from += GROUP_BYTES * is_kept;
        }
    }
    reader_skip(in, (size_t)(from - masks) - lines);
    reader_copy(in, to, size % LINE_BYTES);
}

void writer_put_sized(Writer *out, Bytes bytes)
{
    writer_u32(out, (uint32_t)bytes.size);
    writer_put(out, bytes.data, bytes.size);
}

Bytes reader_take_sized(Reader *in)
{
    const size_t size = reader_u32(in);
    const uint8_t *data = reader_take(in, size);
    return (Bytes){data, data ? size : 0};
}
