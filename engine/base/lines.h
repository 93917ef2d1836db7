/* Lines and C comments, in text whose lines end with LF alone, as encoding_file_text leaves them. */
#pragma once

#include <string.h>

/* Ends the first line with a NUL and returns it, and moves `*text` to the next. At the end of the text it gives "". */
static inline char *lines_cut(char **text)
{
    char *line = *text;
    *text += strcspn(line, "\n");
    if (**text)
        *(*text)++ = '\0';
    return line;
}

/* The line that `at` is on, from 1. */
static inline int lines_number_at(const char *text, const char *at)
{
    int line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

/* Where the comment that starts at `at` ends, or `at` itself if none does. A line's comment leaves its LF, and a block
 * that is never closed runs to the end of the text. */
static inline const char *lines_pass_comment(const char *at)
{
    if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
        return at;
    if (at[1] == '/')
        return at + strcspn(at, "\n");
    const char *close = strstr(at + 2, "*/");
    return close ? close + 2 : at + strlen(at);
}
