/* The program's arguments: `-flag [VALUE]`, `+command [ARGUMENT...]` and the names of files to open.
 * Flags match in any letter case, with one dash or two. A negative number is a value, never a flag. */
#pragma once

#include "engine/base/log.h"
#include "engine/base/writer.h"

typedef struct {
    const char *const *words; /* without the program's name */
    size_t count;
} CommandLine;

/* A `flag` is given with its dash: "-basedir". */
bool command_line_has(const CommandLine *line, const char *flag);
/* The value after the last use of `flag`, or NULL. */
const char *command_line_value(const CommandLine *line, const char *flag);
/* The same as a number, or `fallback`. */
int command_line_int(const CommandLine *line, const char *flag, int fallback);
/* Fills `values` with the value of each use of `flag`, in order, and returns how many it wrote. */
size_t command_line_values(const CommandLine *line, const char *flag, const char **values, size_t capacity);

/* Fills `paths` with the words that belong to no flag or command, and returns how many it wrote. */
size_t command_line_files(const CommandLine *line, const char **paths, size_t capacity);
/* Names the flags that mean nothing. This is no warning, since launchers pass those of other engines. */
void command_line_report_unknown(const CommandLine *line, const Log *log);
/* Writes each `+command` as a line of console text. */
void command_line_commands(const CommandLine *line, Writer *out);
