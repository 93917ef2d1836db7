/* Where the log goes: the console's view, the terminal, and with -condebug a file. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/log.h"
#include "engine/base/writer.h"

#include <stdio.h>

typedef struct Console Console;
typedef struct Ui Ui;

/* Starts zeroed, but for `terminal`. */
typedef struct {
    Log terminal;
    FILE *file;
    Writer *copy; /* while it is set, this too gets what the terminal does */
    Ui *ui;
    Writer unshown; /* text that waits for there to be a view */
    Writer plain;
    bool mid_line;
    int developer;
    unsigned warnings, errors;
} Output;

Log output_log(Output *output);
bool output_declare(Output *output, Console *console);
/* Takes NULL, for when the view goes. */
void output_set_ui(Output *output, Ui *ui);
/* Copies all that follows into qconsole.log in `folder`. */
void output_open_file(Output *output, const char *folder);
void output_close(Output *output);

/* Says on standard error, in plain text, why `program` cannot start. */
void output_print_failure(const char *program, const Error *error);
