/* Plain decimal numbers, for text that holds a great many: saves, maps' entities and effect messages. */
#pragma once

#include "engine/base/writer.h"

/* Gives just what strtod does, but several times faster for short numbers with no exponent. `end` may be NULL. */
double decimal_read(const char *text, const char **end);
/* Writes `digits` with a point before the last `decimals` of them, of which there may be up to 22. */
void decimal_write(uint64_t digits, int decimals, Writer *out);
