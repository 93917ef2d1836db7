/* Makes a stranger's text fit to show. */
#pragma once

#include "engine/base/arena.h"

/* Both give well-formed UTF-8 of at most `limit` bytes, with each run of spaces and control characters as one space.
 * NULL counts as "". They return NULL when memory runs out. */
const char *plain_text_line(const char *text, size_t limit, Arena *arena);
/* Drops the tags, reads the common entities, and starts a line where the page would. */
const char *plain_text_from_html(const char *html, size_t limit, Arena *arena);
