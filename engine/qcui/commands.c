/* The console commands that a program adds. */
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/qcui/state.h"

#include <string.h>

static void run_command(void *owner, const Args *args)
{
    const QcUi *ui = owner;
    char line[QC_TEMPORARY_SIZE];
    text_format(line, sizeof line, "%s%s%s", args->words[0], args->count > 1 ? " " : "", args->rest);
    ui->desc.hooks.run_command(ui->desc.hooks.user, line, args);
}

/* The same command of another local player's copy of the program does not count. */
static bool is_taken(const QcUi *ui, const char *name)
{
    const CommandSpec *spec = command_spec(ui->desc.console, name);
    const QcUi *holder = spec && spec->run == run_command ? spec->tag : NULL;
    const bool is_a_copys = holder && holder->desc.hooks.run_command == ui->desc.hooks.run_command;
    return (spec && !is_a_copys) || cvar_find(ui->desc.console, name);
}

bool qcui_wants_command(const QcUi *ui, const char *name)
{
    return name_map_find(&ui->command_names, name, NULL);
}

/* A name that is taken keeps its meaning. */
static void registercommand(Qc *qc, void *owner)
{
    QcUi *ui = owner;
    const char *name = qc_arg_text(qc, 0);
    if (!*name || qcui_wants_command(ui, name))
        return;
    if (ui->command_names.count == QCUI_MAX_COMMANDS || strlen(name) >= NAME_SIZE) {
        log_warning(qc_log(qc), "registercommand: there is no room for \"%.64s\"", name);
        return;
    }
    CommandSpec *spec = &ui->commands[ui->command_names.count];
    *spec = (CommandSpec){arena_copy_text(&ui->arena, name), run_command, "A command of the mod's own",
                          COMMAND_TELLS_SERVER, .tag = ui};
    const bool is_free = !is_taken(ui, name);
    if (!spec->name || !name_map_set(&ui->command_names, spec->name, 0) ||
        (is_free && !command_declare(ui->desc.console, spec, 1, ui)))
        qc_fault(qc, "out of memory");
    else if (!is_free)
        log_debug(qc_log(qc), "registercommand: \"%s\" is a command or a cvar already", name);
}

static const QcBuiltinSpec builtins[] = {{352, "registercommand", registercommand}};

const QcBuiltinTable qcui_commands = {"Commands", QC_SPECS(builtins)};
