/* write-reference DOCS -basedir FOLDER [-check]
 * Starts the engine with no devices, and writes two pages of Markdown in the folder DOCS: the help lines of its
 * commands and cvars, and its builtins. */
#include "engine/base/text.h"
#include "engine/console/command.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/host/parts.h"
#include "packaging/reference/builtins_page.h"

#include <stdlib.h>
#include <string.h>

static void write_cell(Writer *out, const char *text, size_t length, bool is_code)
{
    for (size_t i = 0; i < length; i++) {
        is_code ^= text[i] == '`';
        if (text[i] == '|' || (!is_code && strchr("*<", text[i])))
            writer_u8(out, '\\');
        writer_u8(out, (uint8_t)text[i]);
    }
}

/* A help line with a colon starts with the arguments, unless its first word is that of a sentence. */
static const char *end_of_arguments(const char *help)
{
    const char *second = help[0] == 'A' && help[1] == ' ' ? help + 2 : help + (help[0] != 0);
    const bool is_sentence = help[0] >= 'A' && help[0] <= 'Z' && *second >= 'a' && *second <= 'z';
    return is_sentence ? NULL : strstr(help, ": ");
}

static void write_command(void *user, const CommandSpec *spec)
{
    Writer *out = user;
    const char *help = spec->help ? spec->help : "";
    const char *colon = end_of_arguments(help);
    writer_format(out, "| `%s%s", spec->name, colon ? " " : "");
    write_cell(out, help, colon ? (size_t)(colon - help) : 0, true);
    writer_format(out, "` | ");
    help = colon ? colon + 2 : help;
    if (*help >= 'a' && *help <= 'z')
        writer_u8(out, (uint8_t)(*help++ - 'a' + 'A'));
    write_cell(out, help, strlen(help), false);
    writer_format(out, " |\n");
}

static void write_cvar(void *user, const Cvar *cvar)
{
    Writer *out = user;
    const CvarSpec *spec = cvar_spec(cvar);
    if (!spec)
        return;
    writer_format(out, "| `%s` | ", spec->name);
    if (*spec->initial)
        writer_format(out, "`%s`", spec->initial);
    writer_format(out, " | ");
    if (spec->min != 0 || spec->max != 0)
        writer_format(out, "%.7g to %.7g", spec->min, spec->max);
    writer_format(out, " | %s | ",
                  spec->flags & CVAR_READ_ONLY ? "read-only"
                  : spec->flags & CVAR_SAVED   ? "saved"
                                               : "");
    write_cell(out, spec->help, spec->help ? strlen(spec->help) : 0, false);
    writer_format(out, " |\n");
}

static void write_page(const Console *console, Writer *out)
{
    writer_format(out, "# Commands and cvars\n\n"
                       "Made from the help lines in the code: after changing one, run\n"
                       "`cmake --build --preset dev --target remake-reference`.\n"
                       "In the game's console, `apropos WORD` searches the same lines.\n\n"
                       "## Commands\n\n| Command | What it does |\n| --- | --- |\n");
    command_list(console, write_command, out);
    writer_format(out, "\n## Cvars\n\nA saved cvar keeps the player's choice from one run to the next. "
                       "A game's `quake.rc` may set other defaults.\n\n"
                       "| Cvar | Default | Range | Kept | Meaning |\n| --- | --- | --- | --- | --- |\n");
    cvar_list(console, write_cvar, out);
}

static bool is_current(const char *path, Bytes page, Error *error)
{
    Arena arena = {0};
    Bytes file;
    const bool same =
        disk_read(path, &arena, &file, error) && file.size == page.size && memcmp(file.data, page.data, page.size) == 0;
    arena_free(&arena);
    return same || error_set(error, ERROR_MISMATCH, "%s is out of date: build the target remake-reference", path);
}

/* It frees the page. */
static bool put_page(const char *docs, const char *name, Writer *page, bool checking, Error *error)
{
    char path[PATH_SIZE];
    path_join(path, sizeof path, docs, name);
    const bool done = page->failed ? error_out_of_memory(error)
                                   : (checking ? is_current : disk_write)(path, writer_bytes(page), error);
    writer_free(page);
    return done;
}

static bool run(const char *docs, CommandLine arguments, Error *error)
{
    Host *host = host_create(&(HostSetup){.arguments = arguments}, error);
    if (!host)
        return false;
    Writer page = {0};
    write_page(host->console, &page);
    host_destroy(host);
    const bool checking = command_line_has(&arguments, "-check");
    if (!put_page(docs, "reference.md", &page, checking, error))
        return false;
    builtins_page_write(&page);
    return put_page(docs, "builtins.md", &page, checking, error);
}

int main(int argc, char *argv[])
{
    Error error = {.text = "usage: write-reference DOCS -basedir FOLDER [-check]"};
    if (argc > 2 && run(argv[1], (CommandLine){(const char *const *)argv + 2, (size_t)argc - 2}, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error.text);
    return EXIT_FAILURE;
}
