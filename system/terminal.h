/* What a program with no window needs of the system: lines in and out, the request to end, a clock and sleep. */
#pragma once

#include "engine/base/clock.h"
#include "engine/base/log.h"

enum { TERMINAL_LINE_SIZE = 8192 };

typedef struct {
    char line[TERMINAL_LINE_SIZE];
    size_t length;  /* past the room, the line is dropped */
    int bytes_read; /* since the last NULL */
    char typed[8];  /* on Windows, the rest of a typed character's UTF-8 */
    bool ended;     /* standard input has */
} Terminal;

/* From here on, SIGTERM, SIGINT and SIGHUP wait for terminal_asked_to_end, in threads that are made later too. */
void terminal_catch_signals(void);
/* Catches signals too. */
void terminal_open(Terminal *terminal);
bool terminal_asked_to_end(void);
/* The next whole line, valid until the next call. NULL when there is none yet, and now and then in a flood. */
const char *terminal_read_line(Terminal *terminal);
/* Standard output. From here on, a write to a closed pipe, or past the system's limit on the size of a file, fails
 * without ending the program. */
Log terminal_log(void);

Clock terminal_clock(void);
/* It may oversleep by a millisecond or so, but burns no time. */
void terminal_sleep(double seconds);
