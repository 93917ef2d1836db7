/* Reads little-endian values from bytes, and never past their end.
 * A read that does not fit yields zero and sets `failed` for good, so a parser checks once after many reads. */
#pragma once

#include "engine/base/vec.h"

#include <string.h>

typedef struct {
    Bytes bytes;
    size_t at;
    bool failed;
} Reader;

static inline Reader reader_over(Bytes bytes)
{
    return (Reader){.bytes = bytes};
}

static inline size_t reader_remaining(const Reader *in)
{
    return in->bytes.size - in->at;
}

/* The next `size` bytes, in place, or NULL if there are fewer. */
static inline const uint8_t *reader_take(Reader *in, size_t size)
{
    if (in->failed || size > reader_remaining(in) || !in->bytes.data) {
        in->failed |= size > 0;
        return NULL;
    }
    in->at += size;
    return in->bytes.data + in->at - size;
}

static inline uint8_t reader_u8(Reader *in)
{
    const uint8_t *bytes = reader_take(in, 1);
    return bytes ? bytes[0] : 0;
}

static inline uint16_t reader_u16(Reader *in)
{
    const uint8_t *bytes = reader_take(in, 2);
    return bytes ? (uint16_t)(bytes[0] | bytes[1] << 8) : 0;
}

static inline uint32_t reader_u32(Reader *in)
{
    const uint8_t *bytes = reader_take(in, 4);
    return bytes ? bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24 : 0;
}

static inline int reader_i8(Reader *in)
{
    return (reader_u8(in) ^ 0x80) - 0x80;
}

static inline int16_t reader_i16(Reader *in)
{
    return (int16_t)reader_u16(in);
}

static inline int32_t reader_i32(Reader *in)
{
    return (int32_t)reader_u32(in);
}

/* May be NaN or infinite. */
static inline float reader_f32(Reader *in)
{
    const uint32_t bits = reader_u32(in);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline Vec3 reader_vec3(Reader *in)
{
    Vec3 value;
    for (int axis = 0; axis < 3; axis++)
        value.v[axis] = reader_f32(in);
    return value;
}

/* A big-endian number of one to four bytes. */
uint32_t reader_big_endian(Reader *in, int size);
/* Copies the next `size` bytes to `out`, which is left alone if there are fewer. */
void reader_copy(Reader *in, void *out, size_t size);
void reader_skip(Reader *in, size_t size);
/* Moves to `offset` from the start. */
void reader_seek(Reader *in, size_t offset);
/* Whether `count` items of `item_size` bytes remain. Ask before allocating for a count that a file gives. */
bool reader_has(const Reader *in, size_t count, size_t item_size);
/* If the next bytes are `magic`, without its NUL, passes them and returns true. Never sets `failed`. */
bool reader_match(Reader *in, const char *magic);
/* A NUL-terminated string, in place. "" if it has no end. */
const char *reader_text(Reader *in);
/* A name in a field `width` bytes wide, which it may fill. `out` has room for width + 1. */
void reader_name(Reader *in, char *out, size_t width);

/* Finds `count` items of `item_size` bytes at `offset`. False if they do not all lie inside `bytes`. */
bool bytes_slice(Bytes bytes, size_t offset, size_t count, size_t item_size, Bytes *slice);
/* The characters of a string, without its NUL. */
Bytes bytes_of_text(const char *text);
