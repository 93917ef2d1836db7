/* Percent-encoding, as in a URL. It turns any text into one word with no quote, slash or line break. */
#pragma once

#include "engine/base/writer.h"

void percent_encode(const char *text, Writer *out);
/* Decodes `length` bytes, cut to fit. A percent sign without its two digits stands for itself. Returns `out`. */
const char *percent_decode(const char *text, size_t length, char *out, size_t size);
