/* C strings. Letter case means ASCII's, and numbers use a full stop: the program never leaves the C locale. */
#pragma once

#include "engine/base/common.h"

#include <stdarg.h>

/* These always end `out` with a NUL, and return false if they had to cut the text to fit. */
bool text_copy(char *out, size_t size, const char *text);
bool text_append(char *out, size_t size, const char *text);
bool text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
bool text_format_list(char *out, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

/* A size for a player to read: "12 kB" or "3.4 MB". */
void text_format_bytes(char *out, size_t size, uint64_t bytes);

/* A copy on the heap, for the caller to free. NULL when memory runs out. */
char *text_duplicate(const char *text);

static inline char text_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool text_equal(const char *a, const char *b);
bool text_starts(const char *text, const char *start);
/* "fold" functions ignore letter case. */
int text_compare_fold(const char *a, const char *b);
bool text_equal_fold(const char *a, const char *b);
bool text_starts_fold(const char *text, const char *start);
bool text_ends_fold(const char *text, const char *end);
/* The first place where `part` stands in `text`, or NULL. */
const char *text_find_fold(const char *text, const char *part);

/* 32-bit FNV-1a. With `fold`, texts that differ only in letter case have the same hash. */
static inline uint32_t text_hash(const char *text, bool fold)
{
    uint32_t hash = 2166136261U;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)(fold ? text_lower(*text) : *text)) * 16777619U;
    return hash;
}

/* The number at the start of `text`, after any spaces, or 0. Never NaN or infinite. */
float text_to_float(const char *text);
/* The same, cut towards zero and clamped to an int's range. */
int text_to_int(const char *text);
/* Reads up to `capacity` numbers separated by spaces, zeroes the rest, and returns how many it found. */
size_t text_to_floats(const char *text, float *numbers, size_t capacity);
