#include "engine/host/commands/about.h"

#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/host/host.h"
#include "engine/ui/console/history.h"

static void run_version(void *owner, const Args *args)
{
    log_info(console_log(owner), "%s", host_version());
}

static const CommandSpec commands[] = {
    {"version", run_version, "Show the program's version"},
};

static const CvarSpec cvars[] = {
    {"cmdline", "", "The arguments that the program was started with, but for a password",
     .flags = CVAR_READ_ONLY | CVAR_PRIVATE},
};

/* The console's text gets passed on, so a command that names the password is left out. */
static void write_arguments(const CommandLine *arguments, Writer *out)
{
    size_t secret_at = SIZE_MAX;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->words[i];
        if (text_find_fold(word, HISTORY_SECRET))
            secret_at = i;
        else if (secret_at != SIZE_MAX && i > secret_at + 1 && (*word == '+' || *word == '-'))
            secret_at = SIZE_MAX;
        if (secret_at == SIZE_MAX)
            writer_format(out, "%s%s", out->size ? " " : "", word);
    }
}

bool about_declare(Console *console, const CommandLine *arguments)
{
    if (!cvar_declare(console, cvars, COUNT_OF(cvars), console))
        return false;
    Writer line = {0};
    write_arguments(arguments, &line);
    cvar_set(console, cvar_find(console, "cmdline"), writer_as_text(&line));
    writer_free(&line);
    return command_declare(console, commands, COUNT_OF(commands), console);
}
