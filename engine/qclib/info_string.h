/* Info strings: "\key\value\key\value". */
#pragma once

#include "engine/base/common.h"

/* Copies the key's value, cut to fit, or "". Returns `out`. */
const char *info_string_get(const char *info, const char *key, char *out, size_t size);
/* Writes `info` with the key set, or removed if the value is empty. False if the key is empty, either has a backslash,
 * or the result does not fit. `out` must not be `info`. */
bool info_string_set(const char *info, const char *key, const char *value, char *out, size_t size);
