/* What was printed, kept as whole lines and wrapped to any width on demand. A zeroed one is empty and ready. */
#pragma once

#include "engine/base/array.h"

/* Past this many bytes, the older half goes. */
enum { SCROLLBACK_LIMIT = 1 << 20 };

typedef struct {
    size_t start;
    double time; /* when it was printed; -INFINITY if it is not to be shown over the game */
} ScrollbackLine;

typedef struct {
    size_t start, length;
    size_t line;
} ScrollbackRow;

typedef struct {
    ARRAY(char) text; /* lines end with '\n', and a NUL follows the last one, outside the count */
    ARRAY(ScrollbackLine) lines;
    ARRAY(ScrollbackRow) rows; /* as of the last scrollback_wrap */
    size_t columns;
    size_t cells;         /* in the line that is open */
    size_t lines_settled; /* how many have rows that cannot change */
    bool line_open, overwrite;
} Scrollback;

/* Takes UTF-8. A first byte of 1 or 2 colours the text. After a carriage return, the line starts again. */
void scrollback_print(Scrollback *scrollback, const char *text, double time);
/* Makes every line as old as can be. */
void scrollback_expire(Scrollback *scrollback);
/* Brings `rows` up to date, wrapping only what is new unless the width has changed. */
void scrollback_wrap(Scrollback *scrollback, size_t columns);
/* `length` bytes from `start` on, as plain UTF-8, for the caller to free. NULL when memory runs out. */
char *scrollback_plain_text(const Scrollback *scrollback, size_t start, size_t length);
/* Empties it; it can be used again. */
void scrollback_free(Scrollback *scrollback);
