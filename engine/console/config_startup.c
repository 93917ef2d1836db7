/* The part of config.h that starts a game: the order of quake.rc, the settings, autoexec.cfg and the +commands. */
#include "engine/base/text.h"
#include "engine/console/config.h"
#include "engine/console/state.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"

#define AUTOEXEC "autoexec.cfg"

void config_set_arguments(Console *console, const CommandLine *line)
{
    writer_clear(&console->config.arguments);
    command_line_commands(line, &console->config.arguments);
}

/* The settings are in force already. What is left to run is the rest of the file. */
static void exec_settings(Console *console, CommandSource source)
{
    Config *config = &console->config;
    Error error;
    config->ran_config = true;
    if (source == SOURCE_PLAYER && config->user_root && !config_load(console, config->user_root, &error))
        log_error(&console->log, "%s", error.text);
    Writer lines = {0};
    config_write_other_lines(config, &lines);
    if (lines.size)
        queue_expand(console, source == SOURCE_SERVER ? source : SOURCE_AUTOEXEC, CONFIG_FILE_NAME,
                     writer_as_text(&lines), AUTHOR_PLAYER);
    writer_free(&lines);
}

/* The game's own runs first, then the one in the user root, which is for every game. */
static void exec_autoexec(Console *console)
{
    console->config.ran_autoexec = true;
    char path[PATH_SIZE];
    if (console->config.user_root && disk_resolve(path, console->config.user_root, AUTOEXEC))
        script_exec_path(console, SOURCE_AUTOEXEC, path);
    FileInfo info;
    if (console->files && files_find(console->files, AUTOEXEC, &info))
        script_exec(console, info.packed ? SOURCE_DEFAULTS : SOURCE_AUTOEXEC, AUTOEXEC);
    script_exec(console, SOURCE_DEFAULTS, FILES_INSTALLED_AUTOEXEC);
}

bool config_exec(Console *console, CommandSource source, const char *name)
{
    if (text_equal_fold(name, "config.cfg") || text_equal_fold(name, CONFIG_FILE_NAME))
        exec_settings(console, source);
    else if (source == SOURCE_DEFAULTS && text_equal_fold(name, AUTOEXEC))
        exec_autoexec(console);
    else
        return false;
    return true;
}

/* Each step goes to the front of the queue, so they are given here last first. */
static void run_stuffcmds(void *owner, const Args *args)
{
    Console *console = owner;
    Config *config = &console->config;
    if (config->arguments.size)
        console_insert(console, SOURCE_PLAYER, writer_as_text(&config->arguments));
    writer_clear(&config->arguments);
    if (args->source == SOURCE_DEFAULTS && !config->ran_autoexec)
        exec_autoexec(console);
    if (args->source == SOURCE_DEFAULTS && !config->ran_config)
        exec_settings(console, args->source);
}

void config_start_game(Console *console)
{
    Error error;
    if (!game_settings_save(console, &error))
        log_error(&console->log, "%s", error.text);
    for (size_t i = 0; i < console->cvars.count; i++)
        cvar_leave_game(console, console->cvars.items[i]);
    queue_drop(console, SOURCE_DEFAULTS);
    /* Game code that asks for the switch itself is not waiting, and its next commands are for the new game. */
    if (console->queues[QUEUE_GAME].wait_frames)
        queue_drop(console, SOURCE_GAME);
    queue_demote(console, SOURCE_MENU, SOURCE_GAME_KEY);
    binds_leave_game(console);
    alias_leave_game(console);
    game_settings_load(console);
    console->config.ran_config = console->config.ran_autoexec = false;

    const bool has_rc = console->files && files_find(console->files, "quake.rc", NULL);
    console_insert(console, SOURCE_DEFAULTS, has_rc ? "exec quake.rc\nstuffcmds" : "exec default.cfg\nstuffcmds");
}

bool config_startup_declare(Console *console)
{
    static const CommandSpec commands[] = {
        {"stuffcmds", run_stuffcmds, "Runs the +commands of the command line, if they have not run yet"},
    };
    return command_declare(console, commands, COUNT_OF(commands), console);
}
