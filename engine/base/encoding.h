/* Turns the bytes of a file or a file name into text, and reads and writes UTF-8. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"

enum { UTF8_MAX_BYTES = 4, UNICODE_REPLACEMENT = 0xFFFD };

/* A text file as a C string in `arena`, with no byte-order mark and with LF line ends. A file that starts with a
 * UTF-16 byte-order mark becomes UTF-8. All other bytes pass unchanged, since Quake's characters use all eight bits.
 * As in Quake, the text ends at the first NUL. A file is refused if that would drop all but its first byte, which is
 * what happens to UTF-16 without a mark. The caller adds the file's name to the error. */
char *encoding_file_text(Bytes file, Arena *arena, Error *error);

/* The two steps of encoding_file_text. `truncated`, which may be NULL, says whether more text followed the NUL. */
char *encoding_decode(Bytes file, Arena *arena, bool *truncated, Error *error);
/* Replaces each CRLF and each lone CR with LF, and returns `text`. Passes NULL through. */
char *encoding_normalise_newlines(char *text);

/* Converts a DOS file name to UTF-8. False if it does not fit. */
bool encoding_from_cp437(char *out, size_t size, const char *name);

/* Prose, such as a readme, as UTF-8. Text that is mostly UTF-8 is returned as it is. Other text is converted from the
 * code page that it looks like: DOS's, or Windows' Western or Cyrillic one. NULL when memory runs out. */
const char *encoding_from_prose(const char *text, Arena *arena);

/* Writes a code point, with no NUL after it, and returns its length. */
size_t encoding_write_utf8(char out[UTF8_MAX_BYTES], uint32_t code);
/* Reads a code point and moves past it. A malformed byte reads as UNICODE_REPLACEMENT. */
uint32_t encoding_read_utf8(const char **text);
/* The most bytes of `text`, up to `length`, that do not end inside a character. */
size_t encoding_whole_length(const char *text, size_t length);
/* The two arguments of a "%.*s" that prints so much of the text. */
#define AT_MOST_BYTES(length, text) (int)encoding_whole_length(text, length), (text)
/* Removes the start of a character from the end of a text that has been cut. */
void encoding_drop_stump(char *text);
