#include "engine/base/decimal.h"

#include <stdlib.h>

/* So many digits, and a power of ten of that size, are exact in a double. Their quotient is then rounded only once. */
enum { EXACT_DIGITS = 15 };

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool read_plain(const char **text, double *number)
{
    const char *at = *text + (**text == ' ');
    const bool is_negative = *at == '-';
    uint64_t digits = 0;
    int count = 0;
    double scale = 1;
    for (at += is_negative; count < EXACT_DIGITS && is_digit(*at); count++)
        digits = 10 * digits + (uint64_t)(*at++ - '0');
    if (*at == '.')
        for (at++; count < EXACT_DIGITS && is_digit(*at); count++, scale *= 10)
            digits = 10 * digits + (uint64_t)(*at++ - '0');
    if (count == 0 || (uint8_t)*at > '"')
        return false;
    *number = (is_negative ? -(double)digits : (double)digits) / scale;
    *text = at;
    return true;
}

double decimal_read(const char *text, const char **end)
{
    double number = 0;
    if (*text && !read_plain(&text, &number)) {
        char *rest;
        number = strtod(text, &rest);
        text = rest;
    }
    if (end)
        *end = text;
    return number;
}

void decimal_write(uint64_t digits, int decimals, Writer *out)
{
    char text[32], *start = text + sizeof text;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && decimals > 0)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    writer_put(out, start, (size_t)(text + sizeof text - start));
}
