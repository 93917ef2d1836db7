#include "engine/host/output.h"

#include "engine/base/encoding.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/ui/font.h"
#include "engine/ui/ui.h"

#include <string.h>

enum { FIRST_PRINTABLE_UNICODE = 0xA0, COLOUR_BIT = 0x80 };

static const CvarSpec cvars[] = {
    {"developer", "0", "Show the messages that are meant for mappers and modders", CVAR_FIELD(Output, developer)},
};

/* The font's first 32 glyphs: dots, brackets, digits and the pieces of bars. A NUL is dropped. */
static const char low_glyphs[32] = "\0\0\0\0\0.\0\0\0\t\n \0>..[]0123456789.<=>";

/* With the separators and the controls of direction, a name could pass for another line, or read backwards. */
static bool is_printable(uint32_t code)
{
    return code >= FIRST_PRINTABLE_UNICODE && code != UNICODE_REPLACEMENT && !(code >= 0x2028 && code <= 0x202E) &&
           !(code >= 0x2066 && code <= 0x2069);
}

/* Quake's coloured letters now and then pair up as UTF-8 by chance, but hardly ever a whole word of them. */
static bool word_is_utf8(const char *word)
{
    while ((uint8_t)*word > ' ')
        if (encoding_read_utf8(&word) == UNICODE_REPLACEMENT)
            return false;
    return true;
}

void output_plain_text(Writer *out, const char *text, bool keep_utf8)
{
    bool is_utf8 = false;
    for (const char *const first = text; *text;) {
        const char *start = text;
        if (keep_utf8 && (start == first || (uint8_t)start[-1] <= ' '))
            is_utf8 = word_is_utf8(start);
        const uint32_t code = encoding_read_utf8(&text);
        if (is_utf8 && is_printable(code)) {
            writer_put(out, start, (size_t)(text - start));
            continue;
        }
        text = start + 1;
        const uint8_t glyph = (uint8_t)*start & (uint8_t)~COLOUR_BIT;
        const uint8_t plain = glyph < ' ' ? (uint8_t)low_glyphs[glyph] : glyph;
        /* In colour it is only a blank glyph, which a player's name or chat may hold. */
        if (plain == '\n' && *start != '\n')
            writer_u8(out, ' ');
        else if (plain && plain <= '~')
            writer_u8(out, plain);
    }
}

void output_print_failure(const char *program, const Error *error)
{
    Writer plain = {0};
    output_plain_text(&plain, error->text, true);
    fprintf(stderr, "%s: %s\n", program, plain.failed ? "out of memory" : writer_as_text(&plain));
    writer_free(&plain);
}

/* The engine's own lines mix Quake's characters with UTF-8, in names of files and in what was typed. */
static void write_glyphs(Writer *out, const char *text, bool has_utf8)
{
    bool is_utf8 = false;
    for (const char *const first = text; *text;) {
        if (has_utf8 && (text == first || (uint8_t)text[-1] <= ' '))
            is_utf8 = word_is_utf8(text);
        const char *next = text;
        const char likeness = font_glyph_for(encoding_read_utf8(&next));
        const bool is_known = is_utf8 && likeness != '?';
        writer_u8(out, (uint8_t)(is_known ? likeness : *text));
        text = is_known ? next : text + 1;
    }
}

static void emit(Output *output, LogLevel level, const char *text)
{
    write_glyphs(&output->unshown, text, level != LOG_TEXT);
    if (output->ui) {
        ui_print(output->ui, writer_as_text(&output->unshown));
        writer_clear(&output->unshown);
    }

    writer_clear(&output->plain);
    output_plain_text(&output->plain, text, level != LOG_TEXT);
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
