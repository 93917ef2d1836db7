#include "engine/base/text.h"
#include "engine/console/foreign_cvars.h"
#include "engine/console/state.h"

#include <stdlib.h>

Console *console_create(Files *files, Log log)
{
    Console *console = calloc(1, sizeof *console);
    if (!console)
        return NULL;
    console->files = files;
    console->log = log;
    if (cvar_commands_declare(console) && script_commands_declare(console) && search_commands_declare(console) &&
        binds_declare(console) && config_declare(console))
        return console;
    console_destroy(console);
    return NULL;
}

void console_destroy(Console *console)
{
    if (!console)
        return;
    for (size_t i = 0; i < console->cvars.count; i++)
        cvar_free(console->cvars.items[i]);
    for (size_t i = 0; i < console->commands.count; i++)
        free(console->commands.items[i]);
    for (size_t i = 0; i < QUEUE_COUNT; i++)
        queue_free(&console->queues[i]);
    alias_remove_all(console);
    array_free(&console->cvars);
    array_free(&console->commands);
    array_free(&console->aliases);
    binds_free(console);
    config_free(&console->config);
    free(console);
}

const Log *console_log(const Console *console)
{
    return &console->log;
}

int console_select_player(Console *console, int player)
{
    const int before = console->player;
    console->player = player;
    return before;
}

void console_forget(Console *console, const void *owner)
{
    for (size_t i = console->commands.count; i-- > 0;) {
        Command *command = console->commands.items[i];
        if (command->owner == owner) {
            free(command);
            array_remove(&console->commands, i, 1);
        }
    }
    for (size_t i = 0; i < console->cvars.count; i++) {
        Cvar *cvar = console->cvars.items[i];
        for (size_t hook = cvar->hooks.count; hook-- > 0;)
            if (cvar->hooks.items[hook].owner == owner)
                array_remove(&cvar->hooks, hook, 1);
    }
    if (console->unknown_owner == owner)
        console->unknown = NULL;
    if (console->provider == owner)
        console->provide = NULL;
}

void console_on_unknown(Console *console, bool (*handle)(void *owner, const Args *args), void *owner)
{
    console->unknown = handle;
    console->unknown_owner = owner;
}

bool console_keep_text(Console *console, char **kept, const char *text)
{
    if (text && *kept && text_equal(*kept, text))
        return true;
    char *copy = text ? text_duplicate(text) : NULL;
    if (text && !copy) {
        log_error(&console->log, "out of memory for the console");
        return false;
    }
    free(*kept);
    *kept = copy;
    return true;
}

bool console_wants(Console *console, const Args *args, size_t count)
{
    const Command *command = args->count > count ? NULL : registry_find(&console->commands, args->words[0]);
    if (command)
        console_remark(console, LOG_INFO, "%s %s", command->name, command->spec->help);
    return args->count > count;
}

/* Game code sends such as `changelevel` or `cd` to each of its players, and the program must obey only once. */
static bool has_run_for_another(Console *console, const Args *args)
{
    const uint32_t hash = text_hash(args->words[0], true) ^ text_hash(args->rest, false);
    for (size_t i = 0; i < console->shared_line_count; i++)
        if (console->shared_lines[i].hash == hash && console->shared_lines[i].player != console->player)
            return true;
    if (console->shared_line_count < MAX_SHARED_LINES)
        console->shared_lines[console->shared_line_count++] = (SharedLine){hash, console->player};
    return false;
}

static void run_command(Console *console, const Command *command, const Args *args)
{
    if (args->source == SOURCE_SERVER && (command->spec->flags & COMMAND_NOT_FROM_SERVER)) {
        log_warning(&console->log, "a server or a demo may not run \"%s\"", command->name);
        return;
    }
    if (!command_is_players(args->source) && (command->spec->flags & COMMAND_PLAYER_ONLY)) {
        log_warning(&console->log, "only the player may run \"%s\"", command->name);
        return;
    }
    if (args->count > 1 && (command->spec->flags & COMMAND_TELLS_SERVER) &&
        author_refuses_telling(console, command->name))
        return;
    Args tagged = *args;
    tagged.tag = command->spec->tag;
    if (args->source == SOURCE_GAME_KEY && (command->spec->flags & COMMAND_FROM_ANY_KEY))
        tagged.source = console->source = SOURCE_PLAYER;
    /* The console's own commands, such as `wait` and `toggle`, act for whoever runs them. */
    const int runner = command->owner == console ? console->player : command->player;
    if (args->source == SOURCE_SERVER && runner == 0 && has_run_for_another(console, args))
        return;
    tagged.player = console_select_player(console, runner);
    command->spec->run(command->owner, &tagged);
    console_select_player(console, tagged.player);
}

CommandSource console_lesser_source(CommandSource author, CommandSource caller)
{
    if (author == SOURCE_SERVER)
        return SOURCE_SERVER;
    return command_is_players(caller) && !command_is_players(author) ? SOURCE_GAME_KEY : caller;
}

static void run_cvar(Console *console, Cvar *cvar, const Args *args)
{
    if (args->count > 1) {
        cvar_choose(console, cvar, cvar_value_in(console, args, 1));
        return;
    }
    if (text_equal(cvar->text, cvar_default(cvar)))
        console_remark(console, LOG_INFO, "\"%s\" is \"%s\"", cvar->name, cvar->text);
    else
        console_remark(console, LOG_INFO, "\"%s\" is \"%s\" (default \"%s\")", cvar->name, cvar->text,
                       cvar_default(cvar));
    const CvarSpec *spec = cvar_spec(cvar);
    if (spec && spec->help)
        console_remark(console, LOG_INFO, "  %s", spec->help);
}

/* Another engine's config sets every cvar that it has. One that is at that engine's default asks for nothing. */
static void report_unknown(Console *console, const Args *args)
{
    const char *name = args->words[0];
    if (args->count != 2 || !foreign_cvar_is_known(name))
        console_remark(console, LOG_INFO, "Unknown command \"%s\"", name);
    else if (!foreign_cvar_is_left_out(name, args->words[1]))
        console_remark(console, LOG_INFO, "\"%s\" is another engine's setting, and has no effect here", name);
}

/* QuakeSpasm lacks these commands, so players and mods make aliases of their own under the same names. */
static bool gives_way_to_alias(const char *name)
{
    static const char *const names[] = {
        "altmodifier", "button3",    "button4", "button5", "button6",    "button7",        "button8",
        "cycleback",   "gyroaction", "import",  "play2",   "r_effect",   "r_partredirect", "r_trail",
        "rewind",      "saveclip",   "skyroom", "skywind", "togglezoom", "zoom",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal_fold(name + (*name == '+' || *name == '-'), names[i]))
            return true;
    return false;
}

static void run_named(Console *console, const Args *args)
{
    const char *name = args->words[0];
    const Command *command = command_find(console, name);
    const Alias *alias = registry_find(&console->aliases, name);
    Cvar *cvar = cvar_find(console, name);
    if (command && !(alias && gives_way_to_alias(name)))
        run_command(console, command, args);
    else if (alias)
        queue_expand(console, console_lesser_source(alias->source, args->source), alias->name, alias->text,
                     alias->author);
    else if (cvar)
        run_cvar(console, cvar, args);
    else if (!console->unknown || !console->unknown(console->unknown_owner, args))
        report_unknown(console, args);
}

void console_dispatch(Console *console, const Args *args, Author author)
{
    const CommandSource outer = console->source;
    const Author outer_author = console->author;
    console->source = args->source;
    console->author = author;
    if (args->count)
        run_named(console, args);
    console->source = outer;
    console->author = outer_author;
}

void console_run(Console *console, CommandSource source, const char *line)
{
    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split(line, &args, storage);
    args.source = source;
    console_dispatch(console, &args, author_of_source(source));
}

void console_set_own_server(Console *console, bool is_own)
{
    console->is_own_server = is_own;
}

void console_leave_server(Console *console)
{
    queue_drop(console, SOURCE_SERVER);
    if (console->player == 0) {
        alias_leave_server(console);
        binds_leave_server(console);
    }
    cvar_leave_server(console);
}
