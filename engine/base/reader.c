#include "engine/base/reader.h"

uint32_t reader_big_endian(Reader *in, int size)
{
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | reader_u8(in);
    return value;
}

void reader_copy(Reader *in, void *out, size_t size)
{
    const uint8_t *bytes = reader_take(in, size);
    if (bytes && size > 0)
        memcpy(out, bytes, size);
}

void reader_skip(Reader *in, size_t size)
{
    reader_take(in, size);
}

void reader_seek(Reader *in, size_t offset)
{
    if (offset > in->bytes.size)
        in->failed = true;
    else
        in->at = offset;
}

bool reader_has(const Reader *in, size_t count, size_t item_size)
{
    return !in->failed && (!item_size || count <= reader_remaining(in) / item_size);
}

bool reader_match(Reader *in, const char *magic)
{
    Reader ahead = *in;
    const uint8_t *bytes = reader_take(&ahead, strlen(magic));
    if (!bytes || memcmp(bytes, magic, strlen(magic)) != 0)
        return false;
    *in = ahead;
    return true;
}

const char *reader_text(Reader *in)
{
    const uint8_t *start = reader_has(in, 1, 1) ? in->bytes.data + in->at : NULL;
    const uint8_t *end = start ? memchr(start, 0, reader_remaining(in)) : NULL;
    if (!end) {
        in->failed = true;
        return "";
    }
    in->at += (size_t)(end - start) + 1;
    return (const char *)start;
}

void reader_name(Reader *in, char *out, size_t width)
{
    const uint8_t *field = reader_take(in, width);
    memset(out, 0, width + 1);
    for (size_t i = 0; field && i < width && field[i]; i++)
        out[i] = (char)field[i];
}

bool bytes_slice(Bytes bytes, size_t offset, size_t count, size_t item_size, Bytes *slice)
{
    if (offset > bytes.size || (item_size && count > (bytes.size - offset) / item_size))
        return false;
    *slice = (Bytes){bytes.data ? bytes.data + offset : NULL, count * item_size};
    return true;
}

Bytes bytes_of_text(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}
