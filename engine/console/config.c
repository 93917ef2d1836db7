#include "engine/console/config.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/console/state.h"
#include "engine/files/disk.h"

#include <stdlib.h>
#include <string.h>

#define HEADING "// Your settings, for every game (format 2). Other lines are kept, and run when a game starts."
#define FIRST_HEADING                                                                                                  \
    "// Your settings, for every game. Lines that are not settings are kept, and run when a game starts."

/* What the file should say of a cvar, or NULL. */
static const char *choice_of(const Cvar *cvar)
{
    return cvar->flags & CVAR_SAVED ? cvar->chosen : NULL;
}

static bool differ(const char *a, const char *b)
{
    return a && b ? !text_equal(a, b) : a != b;
}

/* Applies `line` as the player's choice if it sets a cvar or a key that we know. */
static bool adopt_setting(Console *console, const char *line)
{
    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split(line, &args, storage);
    const char *name = args.words[0];
    const bool names_key = key_from_name(args.words[1]) != KEY_NONE;
    Cvar *cvar = args.count == 2 && !command_exists(console, name) ? cvar_find(console, name) : NULL;
    if (cvar && !(cvar->flags & CVAR_READ_ONLY)) {
        cvar->flags |= CVAR_SAVED;
        cvar_assign(console, cvar, args.words[1], SOURCE_PLAYER);
        console_keep_text(console, &cvar->stored, choice_of(cvar));
        return true;
    }
    const bool is_setting = (text_equal_fold(name, "seta") && args.count == 3) ||
                            (text_equal_fold(name, "bind") && names_key && args.count > 2) ||
                            (text_equal_fold(name, "unbind") && names_key) || text_equal_fold(name, "unbindall");
    if (is_setting)
        console_dispatch(console, &args, AUTHOR_PLAYER);
    return is_setting && (!text_equal_fold(name, "seta") || cvar_find(console, args.words[1]));
}

static bool keep_line(Config *config, const char *line)
{
    char *copy = text_duplicate(line);
    if (copy && array_push(&config->other, copy))
        return true;
    free(copy);
    return false;
}

/* Where the comment starts in a line, or its end. */
static const char *comment_of(const char *line)
{
    bool quoted = false;
    for (; *line && (quoted || !text_starts(line, "//")); line++)
        quoted ^= *line == '"';
    return line;
}

/* Adopts the settings in one line of the file, and keeps the rest of it. False when memory runs out. */
static bool read_line(Console *console, const char *line)
{
    Writer left = {0};
    bool adopted = false;
    for (const char *text = line; *text;) {
        char command[COMMAND_LINE_SIZE];
        if (command_take(&text, command) && adopt_setting(console, command))
            adopted = true;
        else if (*command)
            writer_format(&left, "%s%s", left.size ? "; " : "", command);
    }
    if (*comment_of(line))
        writer_format(&left, "%s%s", left.size ? " " : "", comment_of(line));
    const char *kept = adopted ? writer_as_text(&left) : line;
    const bool needless = !kept[strspn(kept, " \t")] || text_equal(kept, HEADING) || text_equal(kept, FIRST_HEADING);
    const bool fits = !left.failed && (needless || keep_line(&console->config, kept));
    writer_free(&left);
    return fits;
}

/* Cuts `text` into lines in place. A block comment stays in one piece, however many lines it has. */
static bool read_lines(Console *console, char *text)
{
    while (*text) {
        char *line = text;
        char *comment_end = text_starts(text + strspn(text, " \t"), "/*") ? strstr(text, "*/") : NULL;
        text = comment_end ? comment_end : text;
        lines_cut(&text);
        if (!read_line(console, line))
            return false;
    }
    return true;
}

static void forget_lines(Config *config)
{
    for (size_t i = 0; i < config->other.count; i++)
        free(config->other.items[i]);
    array_free(&config->other);
}

void config_write_other_lines(const Config *config, Writer *out)
{
    for (size_t i = 0; i < config->other.count; i++)
        writer_format(out, "%s\n", config->other.items[i]);
}

void config_adopt_lines(Console *console)
{
    Config *config = &console->config;
    Writer lines = {0};
    config_write_other_lines(config, &lines);
    writer_u8(&lines, 0);
    if (!lines.failed)
        forget_lines(config);
    if (!lines.failed && !read_lines(console, (char *)lines.data))
        log_error(&console->log, CONFIG_FILE_NAME ": out of memory");
    writer_free(&lines);
}

/* The language has no escapes, so what would end the value is replaced. */
void config_write_setting(Writer *out, const char *command, const char *name, const char *value)
{
    writer_format(out, "%s %s \"", command, name);
    for (; *value; value++)
        writer_u8(out, *value == '"' ? '\'' : *value == '\n' || *value == '\r' ? ' ' : (uint8_t)*value);
    writer_format(out, "\"\n");
}

static void write_settings(const Console *console, Writer *out)
{
    writer_format(out, HEADING "\n%s", console->config.unbound_all ? "unbindall\n" : "");
    for (Key key = 0; key < KEY_COUNT; key++)
        if (console->binds[key].layers[BIND_CHOSEN] && *key_name(key))
            config_write_setting(out, "bind", key_name(key), console->binds[key].layers[BIND_CHOSEN]);
    for (size_t i = 0; i < console->cvars.count; i++) {
        const Cvar *cvar = console->cvars.items[i];
        if (choice_of(cvar))
            config_write_setting(out, "seta", cvar->name, cvar->chosen);
    }
    config_write_other_lines(&console->config, out);
}

/* In the first format r_softemu was a switch, and the look that it turned on is number 3. */
static void upgrade_first_format(Console *console)
{
    Cvar *cvar = cvar_find(console, "r_softemu");
    if (cvar && cvar->chosen && text_to_float(cvar->chosen) != 0)
        cvar_assign(console, cvar, "3", SOURCE_PLAYER);
}

static bool read_file(Console *console, const char *path, Error *error)
{
    Arena arena = {0};
    Bytes file;
    bool truncated = false;
    const bool was_read = disk_read(path, &arena, &file, error);
    char *text = was_read ? encoding_normalise_newlines(encoding_decode(file, &arena, &truncated, error)) : NULL;
    bool whole = text || (was_read && error_in(error, "%s", path));
    if (whole) {
        forget_lines(&console->config);
        const bool is_first_format = strstr(text, FIRST_HEADING) != NULL;
        whole = read_lines(console, text) || error_out_of_memory(error);
        if (is_first_format)
            upgrade_first_format(console);
    }
    if (whole && truncated)
        whole = error_set(error, ERROR_FORMAT, "%s: has a NUL byte in it, and what follows that is not read", path);
    arena_free(&arena);
    return whole;
}

static void note_stored(Console *console)
{
    console->config.stored_unbound_all = console->config.unbound_all;
    for (Bind *bind = console->binds; bind < console->binds + KEY_COUNT; bind++)
        console_keep_text(console, &bind->stored, bind->layers[BIND_CHOSEN]);
    for (size_t i = 0; i < console->cvars.count; i++) {
        Cvar *cvar = console->cvars.items[i];
        console_keep_text(console, &cvar->stored, choice_of(cvar));
    }
}

bool config_load(Console *console, const char *user_root, Error *error)
{
    Config *config = &console->config;
    if (!console_keep_text(console, &config->user_root, user_root))
        return error_out_of_memory(error);
    char path[PATH_SIZE];
    const bool read = !disk_resolve(path, config->user_root, CONFIG_FILE_NAME) || read_file(console, path, error);
    note_stored(console);
    return read;
}

static bool has_changes(const Console *console)
{
    const Config *config = &console->config;
    bool changed = config->must_write || config->added.size || config->unbound_all != config->stored_unbound_all;
    for (const Bind *bind = console->binds; bind < console->binds + KEY_COUNT; bind++)
        changed |= differ(bind->layers[BIND_CHOSEN], bind->stored);
    for (size_t i = 0; i < console->cvars.count; i++) {
        const Cvar *cvar = console->cvars.items[i];
        changed |= differ(choice_of(cvar), cvar->stored);
    }
    return changed;
}

/* Whether `settings` holds what `console` knows to be a secret. */
static bool holds_secret(const Console *console, const Console *settings)
{
    for (size_t i = 0; i < console->cvars.count; i++) {
        const Cvar *cvar = console->cvars.items[i], *held = cvar_find(settings, cvar->name);
        if ((cvar->flags & CVAR_SECRET) && held && choice_of(held) && *choice_of(held))
            return true;
    }
    return false;
}

static bool add_lines(Console *console, const Writer *lines)
{
    Writer copy = {.failed = lines->failed};
    if (lines->size)
        writer_put(&copy, lines->data, lines->size);
    writer_u8(&copy, 0);
    const bool fits = !copy.failed && read_lines(console, (char *)copy.data);
    writer_free(&copy);
    return fits;
}

/* `merged` is a bare console. It gets the file's settings, and then our changes. */
static bool merge(const Console *console, const char *path, Console *merged, Error *error)
{
    bool fits = true;
    for (size_t i = 0; i < console->cvars.count && fits; i++) {
        const Cvar *cvar = console->cvars.items[i];
        fits = (cvar->flags & CVAR_READ_ONLY) || cvar_create(merged, cvar->name, "");
    }
    if (fits && disk_stat(path, NULL) && !read_file(merged, path, error))
        return error_in(error, "the settings were not stored");

    fits = fits && add_lines(merged, &console->config.added);
    if (console->config.unbound_all != console->config.stored_unbound_all)
        merged->config.unbound_all = console->config.unbound_all;
    for (Key key = 0; key < KEY_COUNT && fits; key++) {
        const Bind *bind = &console->binds[key];
        if (differ(bind->layers[BIND_CHOSEN], bind->stored))
            fits = console_keep_text(merged, &merged->binds[key].layers[BIND_CHOSEN], bind->layers[BIND_CHOSEN]);
    }
    for (size_t i = 0; i < console->cvars.count && fits; i++) {
        const Cvar *cvar = console->cvars.items[i];
        Cvar *theirs = differ(choice_of(cvar), cvar->stored) ? cvar_find(merged, cvar->name) : NULL;
        if (theirs) {
            theirs->flags |= CVAR_SAVED;
            fits = console_keep_text(merged, &theirs->chosen, choice_of(cvar));
        }
    }
    return fits || error_out_of_memory(error);
}

static void note_error(void *failed, LogLevel level, const char *text)
{
    *(bool *)failed |= level == LOG_ERROR;
}

static bool write_merged(const Console *console, const char *path, Error *error)
{
    Writer out = {0};
    bool lost_some = false;
    Console *merged = console_create(NULL, (Log){note_error, &lost_some});
    bool saved = merged ? merge(console, path, merged, error) : error_out_of_memory(error);
    if (saved) {
        write_settings(merged, &out);
        saved = out.failed || lost_some ? error_out_of_memory(error)
                                        : (holds_secret(console, merged) ? disk_write_private
                                                                         : disk_write)(path, writer_bytes(&out), error);
    }
    writer_free(&out);
    console_destroy(merged);
    return saved;
}

static bool save_shared(Console *console, Error *error)
{
    const char *user_root = console->config.user_root;
    if (!user_root)
        return true;
    char path[PATH_SIZE];
    if (disk_resolve(path, user_root, CONFIG_FILE_NAME) && holds_secret(console, console))
        disk_make_private(path);
    if (!has_changes(console))
        return true;
    FILE *lock = disk_lock(user_root);
    const bool saved = write_merged(console, path, error);
    disk_unlock(lock);
    if (!saved)
        return false;
    note_stored(console);
    const bool fits = add_lines(console, &console->config.added);
    writer_free(&console->config.added);
    console->config.must_write = false;
    return fits || error_out_of_memory(error);
}

bool config_save(Console *console, Error *error)
{
    return save_shared(console, error) && game_settings_save(console, error);
}

bool config_is_missing(const Console *console)
{
    char path[PATH_SIZE];
    return console->config.user_root && !disk_resolve(path, console->config.user_root, CONFIG_FILE_NAME);
}

bool config_keep_copy(Console *console, char name[NAME_SIZE], Error *error)
{
    const char *user_root = console->config.user_root;
    char path[PATH_SIZE], copy[PATH_SIZE];
    if (!config_save(console, error))
        return false;
    if (!user_root || !disk_resolve(path, user_root, CONFIG_FILE_NAME))
        return true;
    int number = 1;
    do
        text_format(name, NAME_SIZE, "sconce_old%d.cfg", number++);
    while (disk_resolve(copy, user_root, name));
    Arena arena = {0};
    Bytes file;
    const bool kept = disk_read(path, &arena, &file, error) && disk_write_private(copy, file, error);
    arena_free(&arena);
    return kept;
}

void config_free(Config *config)
{
    forget_lines(config);
    writer_free(&config->added);
    writer_free(&config->arguments);
    writer_free(&config->game.stored);
    free(config->user_root);
}

void config_reset(Console *console)
{
    binds_reset(console);
    console_run(console, SOURCE_PLAYER, "resetcfg");
}

static void run_writeconfig(void *owner, const Args *args)
{
    Console *console = owner;
    Error error;
    console->config.must_write |= config_is_missing(console);
    if (!config_save(console, &error))
        log_error(&console->log, "%s", error.text);
}

bool config_declare(Console *console)
{
    static const CommandSpec commands[] = {
        {"writeconfig", run_writeconfig, "Saves the settings now", COMMAND_NOT_FROM_SERVER},
    };
    return command_declare(console, commands, COUNT_OF(commands), console) && config_startup_declare(console);
}
