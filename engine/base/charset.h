/* Text inside the engine is UTF-8. This module reads it for the screen, and converts the game's text to it.
 *
 * In Quake's own text each byte is a glyph of its font: 32 to 126 are ASCII, the codes below them are symbols, and the
 * top bit selects a second colour. In UTF-8 the glyphs from 128 up are U+E080 to U+E0FF, as in other engines.
 * QuakeC, the network, demos, saves and cvars keep their bytes, which are converted only to be shown. */
#pragma once

#include "engine/base/writer.h"

/* Converted text has at most this many bytes for each of the game's. */
enum { CHARSET_GROWTH = 3, CHARSET_GLYPHS = 256, CHARACTER_MAX_BYTES = 4 };

typedef struct {
    uint32_t code;  /* a glyph of Quake's font if `is_glyph`, or else a code point */
    bool is_glyph;  /* true of all ASCII */
    bool alternate; /* a code point is in the second colour; a glyph's code says so itself */
    uint8_t cells;  /* 1; or 2 for CJK, and 0 for a mark that sits on the character before it */
} Character;

/* Reads a character and moves past it. A byte that is not UTF-8 reads as the glyph with its code. */
Character charset_next(const char **text);
/* Writes a character, with no NUL after it, and returns its length. */
size_t charset_write(char out[CHARACTER_MAX_BYTES], Character character);
/* The same character in the second colour. Spaces and symbols stay as they are. */
Character charset_coloured(Character character);

/* The width of the first `length` bytes, or of all the text if it is shorter. */
size_t charset_cells(const char *text, size_t length);
/* The length in bytes of as many whole characters as fit `cells`. */
size_t charset_fit(const char *text, size_t cells);
/* The width that makes printf's %-*s pad the game's text to `cells`. */
int charset_padded_width(const char *text, size_t cells);

/* Converts bytes that may be Quake's glyphs, UTF-8 or both, cut to fit `size`, and returns `out`. Converting again
 * changes nothing. The rule: a word is UTF-8 if it is well-formed and spells something, and otherwise it is glyphs. */
const char *charset_from_game(char *out, size_t size, const char *text);
/* Whether the game's text needs no converting: by that rule it is all ASCII and UTF-8. */
bool charset_is_utf8(const char *text);
/* Appends converted text. `has_utf8` says that the text is likely to hold UTF-8, which decides a lone letter. */
void charset_write_utf8(Writer *out, const char *text, bool has_utf8);

/* Makes UTF-8 safe for a terminal, a file or the clipboard, in place. Glyphs become the nearest ASCII, and decoration
 * goes, as do all control characters but the newline and the tab. */
void charset_make_plain(char *text);
/* Appends the game's text after both of those steps. */
void charset_write_plain(Writer *out, const char *text, bool has_utf8);

/* A print that starts with either of these is shown in the second colour. Chat also makes a sound. */
enum { CHARSET_CHAT_MARK = 1, CHARSET_COLOUR_MARK = 2 };

static inline bool charset_is_marked(const char *print)
{
    return *print == CHARSET_CHAT_MARK || *print == CHARSET_COLOUR_MARK;
}

/* ^0 to ^9 or ^xRGB, with which mods colour their text in DarkPlaces and FTEQW. */
typedef struct {
    size_t length; /* 0 if the text starts with neither */
    bool is_rgb;
    unsigned value; /* the digit, or the three as one hexadecimal number */
} ColourCode;

ColourCode charset_colour_code(const char *text);
/* The text without those codes. Only if it has a caret is that a copy, in `spare`. */
const char *charset_without_colours(Writer *spare, const char *text);

/* Spells a code point in ASCII with no accents, such as "ss" for U+00DF. False if it has no such spelling. */
bool charset_spell(uint32_t code, char out[CHARACTER_MAX_BYTES + 1]);
/* For engines that show no UTF-8: the game's text with each code point so spelled, in `out`. If one has no spelling
 * or there is no room, returns `text` itself, which an engine that knows UTF-8 can still read. */
const char *charset_for_other_engines(char *out, size_t size, const char *text);
/* The form in which a search compares UTF-8: plain, with no accents and in lower case. It is cut to fit `size`. */
void charset_fold(char *out, size_t size, const char *text);
