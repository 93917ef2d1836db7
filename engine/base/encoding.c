#include "engine/base/encoding.h"

#include "engine/base/reader.h"

#include <string.h>
#include <utf8proc.h>

typedef enum { FROM_CP437, FROM_CP1251, FROM_CP1252, FROM_UTF16_LE, FROM_UTF16_BE } SourceEncoding;

/* `convert` is the system's converter to UTF-8. It takes the room in `out` as `*size`, and returns the length there.
 * It drops an incomplete last character, so that the head of a file can be converted alone. */
#ifdef _WIN32

#include <limits.h>
#include <stdlib.h>
#include <windows.h>

static bool convert(SourceEncoding from, Bytes in, char *out, size_t *size)
{
    wchar_t *wide = *size <= INT_MAX && in.size <= INT_MAX ? calloc(in.size + 1, sizeof *wide) : NULL;
    if (!wide)
        return false;
    int count = (int)in.size / 2;
    static const UINT code_pages[] = {437, 1251, 1252};
    if (from <= FROM_CP1252)
        count = MultiByteToWideChar(code_pages[from], 0, (const char *)in.data, (int)in.size, wide, (int)in.size);
    else if (from == FROM_UTF16_BE)
        _swab((char *)in.data, (char *)wide, 2 * count);
    else
        memcpy(wide, in.data, in.size);
    count -= count > 0 && IS_HIGH_SURROGATE(wide[count - 1]);
    *size = (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count, out, (int)*size, NULL, NULL);
    free(wide);
    return *size > 0 || count == 0;
}

#else

#include <errno.h>
#include <iconv.h>

static bool convert(SourceEncoding from, Bytes in, char *out, size_t *size)
{
    static const char *const names[] = {"CP437", "CP1251", "CP1252", "UTF-16LE", "UTF-16BE"};
    iconv_t converter = iconv_open("UTF-8", names[from]);
    if ((intptr_t)converter == -1)
        return false;
    char *next = (char *)in.data;
    size_t room = *size;
    const bool converted = iconv(converter, &next, &in.size, &out, &room) != (size_t)-1 || errno == EINVAL;
    iconv_close(converter);
    *size -= room;
    return converted;
}

#endif

bool encoding_from_cp437(char *out, size_t size, const char *name)
{
    return convert(FROM_CP437, (Bytes){(const uint8_t *)name, strlen(name) + 1}, out, &size);
}

/* Frames repeat one of DOS's line characters, Russian has whole words past ASCII, and Western text has single ones. */
static SourceEncoding guess_code_page(const char *text)
{
    size_t in_frames = 0, in_words = 0, alone = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        in_frames += at[0] >= 0xB0 && at[0] <= 0xDF && at[1] == at[0] && at[2] == at[0];
        in_words += at[0] >= 0xC0 && at[1] >= 0xC0 && at[1] != at[0];
        alone += at[0] >= 0x80 && at[1] < 0x80;
    }
    if (in_words > alone && in_words > in_frames && !strchr(text, '\x98'))
        return FROM_CP1251;
    /* Windows' code pages leave a few bytes unused, which are accented letters in DOS's. */
    return in_frames || strpbrk(text, "\x81\x8D\x8F\x90\x9D") ? FROM_CP437 : FROM_CP1252;
}

const char *encoding_from_prose(const char *text, Arena *arena)
{
    size_t well_formed = 0, malformed = 0;
    for (const char *at = text; *at;) {
        const char *start = at;
        const uint32_t code = encoding_read_utf8(&at);
        well_formed += at - start > 1;
        malformed += at - start == 1 && code == UNICODE_REPLACEMENT;
    }
    if (malformed <= well_formed)
        return text;
    const Bytes in = {(const uint8_t *)text, strlen(text) + 1};
    size_t size = 3 * in.size;
    char *out = ARENA_NEW(arena, char, size);
    return out && convert(guess_code_page(text), in, out, &size) ? out : NULL;
}

char *encoding_decode(Bytes file, Arena *arena, bool *truncated, Error *error)
{
    Reader in = reader_over(file);
    const bool big_endian = reader_match(&in, "\xFE\xFF"), utf16 = big_endian || reader_match(&in, "\xFF\xFE");
    if (!utf16)
        reader_match(&in, "\xEF\xBB\xBF");
    const size_t stored = reader_remaining(&in);
    const Bytes body = {reader_take(&in, stored), stored};

    size_t size = utf16 ? stored / 2 * 3 : stored;
    char *text = ARENA_NEW(arena, char, size + 1);
    if (!text) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (utf16 && !convert(big_endian ? FROM_UTF16_BE : FROM_UTF16_LE, body, text, &size)) {
        error_write(error, ERROR_FORMAT, "starts with a UTF-16 byte-order mark, but is not valid UTF-16");
        return NULL;
    }
    if (!utf16 && body.data)
        memcpy(text, body.data, size);

    /* NULs and white space at the end are only padding. */
    while (size && (uint8_t)text[size - 1] <= ' ')
        size--;
    const size_t length = strlen(text);
    if (truncated)
        *truncated = length < size;
    if (length < size && length <= 1) {
        error_write(error, ERROR_FORMAT,
                    "has a NUL byte at its start: save it as UTF-8, or as UTF-16 with a byte-order mark");
        return NULL;
    }
    return text;
}

char *encoding_normalise_newlines(char *text)
{
    char *out = text ? strchr(text, '\r') : NULL;
    if (!out)
        return text;
    for (const char *in = out; *in; in++) {
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    *out = '\0';
    return text;
}

char *encoding_file_text(Bytes file, Arena *arena, Error *error)
{
    return encoding_normalise_newlines(encoding_decode(file, arena, NULL, error));
}

size_t encoding_write_utf8(char out[UTF8_MAX_BYTES], uint32_t code)
{
    return (size_t)utf8proc_encode_char((utf8proc_int32_t)code, (utf8proc_uint8_t *)out);
}

uint32_t encoding_read_utf8(const char **text)
{
    /* utf8proc may look at all the bytes that a lead byte promises, so it is told where the string ends. */
    utf8proc_ssize_t available = 1;
    while (available < UTF8_MAX_BYTES && (*text)[available - 1])
        available++;
    utf8proc_int32_t code;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, available, &code);
    *text += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)code : UNICODE_REPLACEMENT;
}

/* Where a character that holds the byte at `place` would start. */
static size_t character_start(const char *text, size_t place)
{
    size_t start = place;
    while (start > 0 && place - start < UTF8_MAX_BYTES - 1 && ((uint8_t)text[start] & 0xC0) == 0x80)
        start--;
    return start;
}

size_t encoding_whole_length(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!text[i])
            return i;
    const size_t start = character_start(text, length);
    const char *end = text + start;
    encoding_read_utf8(&end);
    return end > text + length ? start : length;
}

void encoding_drop_stump(char *text)
{
    const size_t length = strlen(text), start = length ? character_start(text, length - 1) : 0;
    const uint8_t lead = (uint8_t)text[start];
    const size_t promised = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 0;
    /* One lead byte after another is not UTF-8, but a word in Quake's second colour. */
    if (length - start < promised && (start == 0 || (uint8_t)text[start - 1] < 0xC0))
        text[start] = '\0';
}
