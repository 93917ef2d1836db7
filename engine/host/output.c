#include "engine/host/output.h"

#include "engine/base/charset.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/ui/ui.h"

#include <string.h>

static const CvarSpec cvars[] = {
    {"developer", "0", "Show the messages that are meant for mappers and modders", CVAR_FIELD(Output, developer)},
};

void output_print_failure(const char *program, const Error *error)
{
    Writer plain = {0};
    charset_write_plain(&plain, error->text, true);
    fprintf(stderr, "%s: %s\n", program, plain.failed ? "out of memory" : writer_as_text(&plain));
    writer_free(&plain);
}

static void emit(Output *output, LogLevel level, const char *text)
{
    charset_write_utf8(&output->unshown, text, level != LOG_TEXT);
    if (output->ui) {
        ui_print(output->ui, writer_as_text(&output->unshown));
        writer_clear(&output->unshown);
    }

    writer_clear(&output->plain);
    charset_write_plain(&output->plain, text, level != LOG_TEXT);
    const char *plain = writer_as_text(&output->plain);
    if (output->terminal.write)
        output->terminal.write(output->terminal.user, level, plain);
    if (output->copy)
        writer_put(output->copy, plain, strlen(plain));
    if (output->file) {
        fputs(plain, output->file);
        fflush(output->file);
    }
}

static void write_log(void *user, LogLevel level, const char *text)
{
    Output *output = user;
    if (!*text || (level == LOG_DEBUG && !output->developer))
        return;
    if (level != LOG_TEXT && output->mid_line)
        emit(output, LOG_TEXT, "\n");
    if (level == LOG_WARNING || level == LOG_ERROR)
        emit(output, LOG_TEXT, level == LOG_WARNING ? "Warning: " : "Error: ");
    emit(output, level, text);
    output->mid_line = text[strlen(text) - 1] != '\n';
    output->warnings += level == LOG_WARNING;
    output->errors += level == LOG_ERROR;
    if (level == LOG_ERROR && output->ui)
        ui_note_error(output->ui, writer_as_text(&output->plain));
}

Log output_log(Output *output)
{
    return (Log){write_log, output};
}

bool output_declare(Output *output, Console *console)
{
    return cvar_declare(console, cvars, COUNT_OF(cvars), output);
}

void output_set_ui(Output *output, Ui *ui)
{
    output->ui = ui;
    if (ui)
        ui_print_quietly(ui, writer_as_text(&output->unshown));
    writer_free(&output->unshown);
}

void output_open_file(Output *output, const char *folder)
{
    char path[PATH_SIZE];
    path_join(path, sizeof path, folder, "qconsole.log");
    Error error;
    if (disk_make_folders(folder, &error))
        output->file = disk_open(path, "w", &error);
    if (!output->file) {
        const Log log = output_log(output);
        log_warning(&log, "%s", error.text);
    }
}

void output_close(Output *output)
{
    if (output->file)
        fclose(output->file);
    writer_free(&output->unshown);
    writer_free(&output->plain);
}
