/* What the player has chosen in a mod's own menu. It holds for that game alone, so it has a file of its own. */
#include "engine/base/text.h"
#include "engine/console/state.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"

#include <string.h>

#define HEADING "// What you chose in this game's own menu. Only its seta and bind lines are read.\n"

enum { MAX_FILE_BYTES = 1 << 20 };

static void write_settings(const Console *console, Writer *out)
{
    writer_format(out, HEADING);
    for (Key key = 0; key < KEY_COUNT; key++)
        if (console->binds[key].for_game && *key_name(key))
            config_write_setting(out, "bind", key_name(key), console->binds[key].for_game);
    for (size_t i = 0; i < console->cvars.count; i++) {
        const Cvar *cvar = console->cvars.items[i];
        if (cvar->for_game && (cvar->flags & CVAR_SAVED))
            config_write_setting(out, "seta", cvar->name, cvar->for_game);
    }
}

static bool read_file(Console *console, const char *path, Error *error)
{
    Arena arena = {0};
    Bytes file;
    const bool was_read = disk_read(path, &arena, &file, error);
    for (const char *text = was_read ? (const char *)file.data : ""; *text;) {
        char line[COMMAND_LINE_SIZE];
        if (command_take(&text, line) && (text_starts(line, "seta ") || text_starts(line, "bind ")))
            console_run(console, SOURCE_MENU, line);
    }
    arena_free(&arena);
    return was_read;
}

void game_settings_load(Console *console)
{
    GameSettings *settings = &console->config.game;
    *settings->path = '\0';
    writer_clear(&settings->stored);
    if (!console->config.user_root || !console->files || !files_find(console->files, "menu.dat", NULL))
        return;
    char name[NAME_SIZE];
    text_format(name, sizeof name, "sconce-%s.cfg", files_game(console->files));
    for (char *at = name; *at; at++)
        *at = (char)(*at == '/' ? '-' : text_lower(*at));
    Error error;
    if (disk_resolve(settings->path, console->config.user_root, name) && !read_file(console, settings->path, &error)) {
        log_error(&console->log, "%s", error.text);
        *settings->path = '\0';
    }
    write_settings(console, &settings->stored);
}

bool game_settings_save(Console *console, Error *error)
{
    GameSettings *settings = &console->config.game;
    if (!*settings->path)
        return true;
    Writer text = {0};
    write_settings(console, &text);
    bool saved = !text.failed || error_out_of_memory(error);
    if (text.size > MAX_FILE_BYTES)
        saved = error_set(error, ERROR_LIMIT, "%s: the settings are past the limit of %d MiB, and were not stored",
                          settings->path, MAX_FILE_BYTES >> 20);
    if (saved && !text_equal(writer_as_text(&text), writer_as_text(&settings->stored)))
        saved = disk_write(settings->path, writer_bytes(&text), error);
    writer_free(saved ? &settings->stored : &text);
    if (saved)
        settings->stored = text;
    return saved;
}
