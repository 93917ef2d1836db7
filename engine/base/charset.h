/* Converts text to and from Quake's character set. Each byte of Quake's text is a glyph of its font: codes 32 to 126
 * are ASCII, the codes below them are symbols, and the top bit selects a second colour. */
#pragma once

#include "engine/base/writer.h"

/* Transliterates UTF-8, cut to fit `size`. Accents are dropped, a character with no ASCII spelling becomes '?', and
 * bytes that are not UTF-8 pass unchanged. The text never grows, so `out` may be `text`. */
void charset_from_utf8(char *out, size_t size, const char *text);
/* The ASCII character nearest to a glyph, or NUL if the glyph is only decoration. */
char charset_to_ascii(char glyph);
/* The same for a string, in place. Decoration is removed. */
void charset_make_ascii(char *text);

/* The engine's own messages mix Quake's text with UTF-8, such as file names. If `has_utf8` is set, these two functions
 * treat each word that is well-formed UTF-8 as UTF-8. */

/* Appends text for the console's font. */
void charset_write_glyphs(Writer *out, const char *text, bool has_utf8);
/* Appends text that is safe for a terminal or a log file. It has no control characters but the newline and the tab. */
void charset_write_plain(Writer *out, const char *text, bool has_utf8);
