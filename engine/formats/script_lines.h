/* Reads a particle script of either dialect as lines of words, which may be quoted, and passes over its comments. */
#pragma once

#include "engine/base/log.h"

enum { SCRIPT_LINE_WORDS = 40, SCRIPT_WORD_SIZE = 64 };

/* Set the first three fields, and `next_line` to 1. */
typedef struct {
    const char *name;
    const Log *log;
    const char *at;
    bool splits_at_semicolons; /* as at the end of a line */
    int line, next_line, warnings;
    char words[SCRIPT_LINE_WORDS]
              [SCRIPT_WORD_SIZE + 1]; /* cut to fit, so that one too long for a name is still known */
    size_t count;
} ScriptLines;

/* Reads the next line that has a word. False at the end. */
bool script_lines_next(ScriptLines *lines);
/* Reads the words from `first` on, which may be hexadecimal. What follows a number's digits is ignored. It warns of the
 * first that is no number, and returns how many came before that. */
size_t script_lines_numbers(ScriptLines *lines, size_t first, double *numbers);
/* Warns as "NAME:LINE: cause", up to 20 times for a file. */
void script_lines_complain(ScriptLines *lines, const char *format, ...) PRINTF_LIKE(2, 3);
