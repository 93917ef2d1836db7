/* The console commands that a program adds. */
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/csqc/program.h"

static const char show_scores[] = "+showscores", hide_scores[] = "-showscores";

static void pass_line(CsqcProgram *program, const char *line)
{
    if (!csqc_prepare_call(program, CSQC_CONSOLE_COMMAND))
        return;
    qc_parameter(program->qc, 0)->string = qc_string_temporary(program->qc, line);
    csqc_call(program, CSQC_CONSOLE_COMMAND);
}

static void run_command(void *program, const Args *args)
{
    char line[QC_TEMPORARY_SIZE];
    text_format(line, sizeof line, "%s%s%s", args->words[0], args->count > 1 ? " " : "", args->rest);
    pass_line(program, line);
}

/* CSQC_UpdateView has no argument for this. DarkPlaces sets a global, and FTEQW lets a program take the command. */
void csqc_hold_scores(CsqcProgram *program, bool held)
{
    const bool changes = held != program->scores_held && program->names.entries[CSQC_UPDATE_VIEW];
    program->scores_held = held;
    if (changes)
        program->names.globals.sb_showscores->number = held;
    if (changes && program->wants_scores_command)
        pass_line(program, held ? show_scores : hide_scores);
}

/* The same command of another local player's program does not count. */
static bool is_taken(const CsqcProgram *program, const char *name)
{
    const Console *console = program->game->services->console;
    const CommandSpec *spec = command_spec(console, name);
    return (spec && (spec->run != run_command || spec->tag == program)) || cvar_find(console, name);
}

/* A name that is taken keeps its meaning. */
static void registercommand(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    Console *console = program->game->services->console;
    const char *name = qc_arg_text(qc, 0);
    program->wants_scores_command |= text_equal(name, show_scores);
    if (!*name || is_taken(program, name))
        return;
    if (program->command_count == CSQC_MAX_COMMANDS || strlen(name) >= NAME_SIZE) {
        log_warning(qc_log(qc), "%s: there is no room for the command \"%s\"", program->file_name, name);
        return;
    }
    CommandSpec *spec = &program->commands[program->command_count++];
    *spec = (CommandSpec){arena_copy_text(&program->texts, name), run_command, "A command of the mod's client code",
                          .tag = program};
    if (!spec->name || !command_declare(console, spec, 1, program))
        qc_fault(qc, "out of memory");
}

static const QcBuiltinSpec builtins[] = {{352, "registercommand", registercommand}};

const QcBuiltinTable csqc_command_builtins = {"Commands", QC_SPECS(builtins)};
