#include "engine/qclib/percent.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void percent_encode(const char *text, Writer *out)
{
    static const char digits[] = "0123456789ABCDEF";
    for (; *text; text++) {
        const uint8_t byte = (uint8_t)*text;
        if (byte < 128 && (isalnum(byte) || strchr(".-_", byte)))
            writer_u8(out, byte);
        else
            writer_put(out, (char[]){'%', digits[byte >> 4], digits[byte & 15]}, 3);
    }
}

const char *percent_decode(const char *text, size_t length, char *out, size_t size)
{
    size_t used = 0;
    for (size_t at = 0; at < length && used + 1 < size; at++) {
        char letter = text[at];
        if (letter == '%' && at + 2 < length && isxdigit((uint8_t)text[at + 1]) && isxdigit((uint8_t)text[at + 2])) {
            letter = (char)strtol((char[]){text[at + 1], text[at + 2], '\0'}, NULL, 16);
            at += 2;
        }
        out[used++] = letter;
    }
    out[used] = '\0';
    return out;
}
