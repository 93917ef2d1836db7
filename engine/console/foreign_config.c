#include "engine/console/foreign_config.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/console/foreign_cvars.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"

#include <string.h>

enum { MOST_FILES = 32, MOST_BYTES = 4 << 20, MOST_LISTED = 8, LONGEST_LISTED = 30 };

void name_list_add(NameList *list, const char *name)
{
    char item[LONGEST_LISTED + sizeof " ,"], all[sizeof list->text + sizeof " ,"];
    text_format(item, sizeof item, " %.*s,", AT_MOST_BYTES(LONGEST_LISTED, name));
    text_format(all, sizeof all, " %s,", list->text);
    if (text_find_fold(all, item))
        return;
    list->count++;
    if (list->listed == MOST_LISTED)
        return;
    item[strlen(item) - 1] = '\0';
    text_append(list->text, sizeof list->text, list->listed++ ? "," : "");
    text_append(list->text, sizeof list->text, item + (list->listed == 1));
}

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && !text_equal_fold(word, *words))
        words++;
    return *words != NULL;
}

static void note_value(ForeignConfig *config, const char *name, const char *value, unsigned flags)
{
    Cvar *cvar = cvar_create(config->theirs, name, "");
    if (!cvar) {
        name_list_add(&config->not_read, name);
        return;
    }
    cvar_set(config->theirs, cvar, value);
    cvar->flags |= flags;
}

/* One cvar holds both colours, with the shirt's in the high four bits. -1 leaves one as it is. */
static void note_colours(ForeignConfig *config, int shirt, int pants)
{
    const int before = text_to_int(cvar_text(cvar_find(config->theirs, "_cl_color")));
    char both[16];
    text_format(both, sizeof both, "%d",
                (shirt < 0 ? before & 0xF0 : (shirt & 15) << 4) | ((pants < 0 ? before : pants) & 15));
    note_value(config, "_cl_color", both, 0);
}

static void note_cvar(ForeignConfig *config, const char *name, const char *value, unsigned flags)
{
    Counterpart ours[MOST_COUNTERPARTS];
    const size_t count = foreign_cvar_translate(name, value, ours);
    for (size_t i = 0; i < count; i++)
        note_value(config, ours[i].name, ours[i].value, 0);
    if (text_equal_fold(name, "topcolor"))
        note_colours(config, text_to_int(value), -1);
    else if (text_equal_fold(name, "bottomcolor"))
        note_colours(config, -1, text_to_int(value));
    else if (!count)
        note_value(config, name, value, flags);
}

static bool follow_exec(ForeignConfig *config, const char *path, const char *name, Error *error)
{
    char folder[PATH_SIZE], other[PATH_SIZE];
    path_folder(folder, sizeof folder, path);
    if (files_name_is_safe(name) && disk_resolve(other, *folder ? folder : ".", name))
        return disk_same(other, path) || foreign_config_read(config, other, error);
    name_list_add(&config->not_read, name);
    return true;
}

static bool read_command(ForeignConfig *config, const char *path, const Args *args, Error *error)
{
    static const char *const without_effect[] = {"clear",      "echo", "stuffcmds", "vid_restart",
                                                 "vid_unlock", "wait", NULL};
    const char *name = args->words[0], *first = args->words[1];
    const bool names_key = is_one_of(name, (const char *const[]){"bind", "unbind", NULL});
    if (text_equal_fold(name, "exec"))
        return follow_exec(config, path, first, error);
    if (names_key && key_from_name(first) == KEY_NONE)
        name_list_add(&config->not_read, first);
    else if (names_key || is_one_of(name, (const char *const[]){"alias", "unalias", "unbindall", NULL}))
        console_dispatch(config->theirs, args, AUTHOR_PLAYER);
    else if (is_one_of(name, (const char *const[]){"set", "seta", NULL}) && args->count > 2)
        note_cvar(config, first, args->words[2], CVAR_SAVED);
    else if (is_one_of(name, (const char *const[]){"+mlook", "-mlook", NULL}))
        note_value(config, "freelook", name[0] == '+' ? "1" : "0", 0);
    else if (text_equal_fold(name, "name") && args->count > 1)
        note_value(config, "_cl_name", args->count > 2 ? args->rest : first, 0);
    else if (text_equal_fold(name, "color") && args->count > 1)
        note_colours(config, text_to_int(first), text_to_int(args->count > 2 ? args->words[2] : first));
    else if (args->count > 1 && !command_exists(config->ours, name))
        note_cvar(config, name, cvar_value_in(config->theirs, args, 1), 0);
    else if (!is_one_of(name, without_effect))
        name_list_add(&config->not_read, name);
    return true;
}

static bool read_text(ForeignConfig *config, const char *path, const char *text, Arena *arena, Error *error)
{
    /* These are too large for the stack of a function that `exec` enters again. */
    char *line = ARENA_NEW(arena, char, COMMAND_LINE_SIZE), *storage = ARENA_NEW(arena, char, 2 * COMMAND_LINE_SIZE);
    if (!line || !storage)
        return error_out_of_memory(error);
    while (*text) {
        if (!command_take(&text, line))
            return error_set(error, ERROR_LIMIT, "%s: a command is past the limit of %d characters", path,
                             COMMAND_LINE_SIZE - 1);
        if (!*line)
            continue;
        Args args;
        command_split(line, &args, storage);
        if (!read_command(config, path, &args, error))
            return false;
    }
    return true;
}

bool foreign_config_read(ForeignConfig *config, const char *path, Error *error)
{
    DiskInfo info;
    if (!disk_stat(path, &info) || info.is_folder)
        return error_set(error, ERROR_MISSING, "%s: no such file", path);
    if (++config->files > MOST_FILES || info.size > MOST_BYTES - config->bytes)
        return error_set(error, ERROR_LIMIT, "%s: is past the limit of %d scripts or %d MiB in one import", path,
                         MOST_FILES, MOST_BYTES >> 20);
    config->bytes += (size_t)info.size;

    Arena arena = {0};
    Bytes file;
    bool truncated = false, read = disk_read(path, &arena, &file, error);
    const char *text = read ? encoding_normalise_newlines(encoding_decode(file, &arena, &truncated, error)) : NULL;
    if (read && !text)
        error_in(error, "%s", path);
    if (text && truncated)
        error_write(error, ERROR_FORMAT, "%s: has a NUL byte in it, so it is not a config", path);
    read = text && !truncated && read_text(config, path, text, &arena, error);
    arena_free(&arena);
    return read;
}
