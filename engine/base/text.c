#include "engine/base/text.h"

#include "engine/base/decimal.h"

#include "engine/base/encoding.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool text_copy(char *out, size_t size, const char *text)
{
    const size_t length = strlen(text);
    const size_t kept = length < size ? length : encoding_whole_length(text, size - 1);
    memmove(out, text, kept);
    out[kept] = '\0';
    return kept == length;
}

bool text_append(char *out, size_t size, const char *text)
{
    const size_t length = strlen(out);
    return text_copy(out + length, size - length, text);
}

bool text_format_list(char *out, size_t size, const char *format, va_list arguments)
{
    const int length = vsnprintf(out, size, format, arguments);
    if (length < 0)
        out[0] = '\0';
    else if (size > 0 && (size_t)length >= size)
        encoding_drop_stump(out);
    return length >= 0 && (size_t)length < size;
}

bool text_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool whole = text_format_list(out, size, format, arguments);
    va_end(arguments);
    return whole;
}

void text_format_bytes(char *out, size_t size, uint64_t bytes)
{
    if (bytes < 999000)
        text_format(out, size, "%d kB", (int)(bytes + 999) / 1000);
    else
        text_format(out, size, "%.*f MB", bytes < 99950000, (double)bytes / 1e6);
}

char *text_duplicate(const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool text_starts(const char *text, const char *start)
{
    for (; *start && *text == *start; start++)
        text++;
    return !*start;
}

int text_compare_fold(const char *a, const char *b)
{
    while (*a && (*a == *b || text_lower(*a) == text_lower(*b))) {
        a++;
        b++;
    }
    return (uint8_t)text_lower(*a) - (uint8_t)text_lower(*b);
}

bool text_equal_fold(const char *a, const char *b)
{
    return text_compare_fold(a, b) == 0;
}

bool text_starts_fold(const char *text, const char *start)
{
    for (; *start; text++, start++)
        if (text_lower(*text) != text_lower(*start))
            return false;
    return true;
}

bool text_ends_fold(const char *text, const char *end)
{
    const size_t length = strlen(text);
    const size_t end_length = strlen(end);
    return length >= end_length && text_equal_fold(text + length - end_length, end);
}

const char *text_find_fold(const char *text, const char *part)
{
    for (; !text_starts_fold(text, part); text++)
        if (!*text)
            return NULL;
    return text;
}

static float finite_float(double number)
{
    return isfinite(number) ? (float)fmin(fmax(number, -FLT_MAX), FLT_MAX) : 0;
}

float text_to_float(const char *text)
{
    return finite_float(decimal_read(text, NULL));
}

int text_to_int(const char *text)
{
    const double number = decimal_read(text, NULL);
    return isfinite(number) ? (int)fmin(fmax(number, INT_MIN), INT_MAX) : 0;
}

size_t text_to_floats(const char *text, float *numbers, size_t capacity)
{
    size_t found = 0;
    for (size_t i = 0; i < capacity; i++) {
        const char *end;
        numbers[i] = finite_float(decimal_read(text, &end));
        found += end != text;
        text = end;
    }
    return found;
}
