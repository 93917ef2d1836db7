/* The commands that scripts are made of. */
#include "engine/base/encoding.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/console/state.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"

#include <stdlib.h>

enum { MAX_SCRIPT_BYTES = 4 << 20 };

static void run_echo(void *owner, const Args *args)
{
    char line[COMMAND_LINE_SIZE];
    command_join(args, 1, line);
    /* A game's scripts are in Quake's characters, whatever else their bytes could spell. */
    log_line(console_log(owner), command_is_players(args->source) ? LOG_INFO : LOG_TEXT, "%s", line);
}

static void run_wait(void *owner, const Args *args)
{
    Console *console = owner;
    if (!console->running)
        return;
    console->running->wait_frames = int_max(1, text_to_int(args->words[1]));
    console->running->waiter = args->source;
}

/* Reads from `path` on disk, or with a NULL one from the search path. */
static void load_script(Console *console, CommandSource source, const char *name, const char *path)
{
    Arena arena = {0};
    Bytes bytes;
    Error error;
    const bool was_read = path ? disk_read(path, &arena, &bytes, &error)
                               : files_read_part(console->files, name, 0, MAX_SCRIPT_BYTES + 1, &arena, &bytes, &error);
    const bool fits = was_read && (bytes.size <= MAX_SCRIPT_BYTES ||
                                   error_set(&error, ERROR_LIMIT, "is past the limit of %d MiB for a script",
                                             MAX_SCRIPT_BYTES >> 20));
    bool truncated = false;
    const char *text = fits ? encoding_normalise_newlines(encoding_decode(bytes, &arena, &truncated, &error)) : NULL;
    if (was_read && console->running)
        console->running->bytes_expanded += bytes.size;
    if (text) {
        console_remark(console, LOG_INFO, "execing %s", name);
        if (truncated)
            log_warning(&console->log, "%s: has a NUL byte in it, and what follows that is not run", name);
        queue_expand(console, source, name, text,
                     path ? AUTHOR_PLAYER : author_of_script(console, name, console->author));
    } else if (was_read) {
        log_error(&console->log, "%s: %s", name, error.text);
    } else {
        log_error(&console->log, "%s", error.text);
    }
    arena_free(&arena);
}

void script_exec_path(Console *console, CommandSource source, const char *path)
{
    load_script(console, source, path_leaf(path), path);
}

bool script_exec(Console *console, CommandSource source, const char *name)
{
    const char *user_root = console->config.user_root;
    char path[PATH_SIZE];
    if (console->files && files_find(console->files, name, NULL))
        load_script(console, source, name, NULL);
    else if (user_root && files_name_is_safe(name) && disk_resolve(path, user_root, name))
        load_script(console, source, name, path);
    else
        return false;
    return true;
}

static bool exec_either_name(Console *console, CommandSource source, const char *name)
{
    char full[NAME_SIZE];
    if (config_exec(console, source, name) || script_exec(console, source, name))
        return true;
    return !*path_extension(name) && text_format(full, sizeof full, "%s.cfg", name) &&
           exec_either_name(console, source, full);
}

static void run_exec(void *owner, const Args *args)
{
    Console *console = owner;
    if (!console_wants(console, args, 1) || exec_either_name(console, args->source, args->words[1]))
        return;
    /* The player may have written the file a moment ago. */
    Error ignored;
    const bool refreshed = args->source == SOURCE_PLAYER && console->files && files_refresh(console->files, &ignored);
    if (!refreshed || !exec_either_name(console, args->source, args->words[1]))
        console_remark(console, LOG_ERROR, "%s: no such script", args->words[1]);
}

static void remove_alias(Console *console, size_t place)
{
    Alias *alias = console->aliases.items[place];
    free(alias->text);
    free(alias->before_server);
    free(alias);
    array_remove(&console->aliases, place, 1);
}

void alias_remove_all(Console *console)
{
    while (console->aliases.count)
        remove_alias(console, console->aliases.count - 1);
}

void alias_leave_game(Console *console)
{
    alias_leave_server(console);
    for (size_t i = console->aliases.count; i-- > 0;)
        if (((const Alias *)console->aliases.items[i])->source != SOURCE_PLAYER)
            remove_alias(console, i);
}

/* Undoes what a server did to one alias. */
static void restore_alias(Console *console, size_t place)
{
    Alias *alias = console->aliases.items[place];
    if (alias->source != SOURCE_SERVER)
        return;
    if (!alias->before_server) {
        remove_alias(console, place);
        return;
    }
    free(alias->text);
    *alias =
        (Alias){alias->name, alias->before_server, alias->source_before_server, .author = alias->author_before_server};
}

void alias_leave_server(Console *console)
{
    for (size_t i = console->aliases.count; i-- > 0;)
        restore_alias(console, i);
}

/* Keeps the text that a server is about to replace. False when memory runs out. */
static bool put_aside(Console *console, const Args *args)
{
    Alias *alias = registry_find(&console->aliases, args->words[1]);
    if (!alias || alias->source == SOURCE_SERVER || args->source != SOURCE_SERVER)
        return true;
    alias->source_before_server = alias->source;
    alias->author_before_server = alias->author;
    return console_keep_text(console, &alias->before_server, alias->text);
}

static void define_alias(Console *console, const Args *args)
{
    char text[COMMAND_LINE_SIZE];
    command_join(args, 2, text);
    Alias *alias = registry_find(&console->aliases, args->words[1]);
    if (!alias && *args->words[1])
        alias = registry_add(&console->aliases, args->words[1], sizeof *alias);
    if (!alias && console->aliases.count == REGISTRY_MAX_ITEMS)
        log_error(&console->log, "%s: is past the limit of %d aliases", args->words[1], REGISTRY_MAX_ITEMS);
    else if (!alias)
        log_error(&console->log, "cannot make an alias named \"%s\"", args->words[1]);
    else if (!console_keep_text(console, &alias->text, text))
        remove_alias(console, registry_place(&console->aliases, alias->name));
    else {
        alias->source = args->source;
        alias->author = console->author;
    }
}

static void run_alias(void *owner, const Args *args)
{
    Console *console = owner;
    if (args->count > 2) {
        if (put_aside(console, args))
            define_alias(console, args);
        return;
    }
    size_t listed = 0;
    for (size_t i = 0; i < console->aliases.count; i++) {
        const Alias *alias = console->aliases.items[i];
        if (args->count == 1 || text_equal_fold(alias->name, args->words[1])) {
            log_info(&console->log, "   %s: %s", alias->name, alias->text);
            listed++;
        }
    }
    if (args->count == 1 || !listed)
        log_info(&console->log, "%zu aliases", listed);
}

static void run_unalias(void *owner, const Args *args)
{
    Console *console = owner;
    if (registry_find(&console->aliases, args->words[1]))
        (args->source == SOURCE_SERVER ? restore_alias
                                       : remove_alias)(console, registry_place(&console->aliases, args->words[1]));
    else if (console_wants(console, args, 1))
        console_remark(console, LOG_INFO, "There is no alias named \"%s\"", args->words[1]);
}

static void run_unaliasall(void *owner, const Args *args)
{
    (args->source == SOURCE_SERVER ? alias_leave_server : alias_remove_all)(owner);
}

bool script_commands_declare(Console *console)
{
    static const CommandSpec commands[] = {
        {"echo", run_echo, "[TEXT]: prints a line"},
        {"wait", run_wait, "[FRAMES]: holds back the rest of a script until the next frame, or for that many"},
        {"exec", run_exec, "FILE: runs a script", .completion = COMPLETE_CONFIG},
        {"alias", run_alias, "[NAME [COMMANDS]]: gives commands a name, or shows the aliases"},
        {"unalias", run_unalias, "NAME: removes an alias"},
        {"unaliasall", run_unaliasall, "Removes every alias"},
    };
    return command_declare(console, commands, COUNT_OF(commands), console);
}
