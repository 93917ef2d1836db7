/* Tells the player's scripts from a mod's. A server may run either, but what the player wrote is kept from it. */
#include "engine/base/text.h"
#include "engine/console/state.h"
#include "engine/files/files.h"

#include <string.h>

Author author_of_source(CommandSource source)
{
    return command_is_players(source) ? AUTHOR_PLAYER : source == SOURCE_SERVER ? AUTHOR_SERVER : AUTHOR_GAME;
}

/* `exec` adds a missing ".cfg". */
static bool text_runs(const char *text, const char *name)
{
    for (const char *word = text; (word = strstr(word, "exec ")) != NULL;) {
        word += strlen("exec ");
        word += strspn(word, " \"");
        char bare[NAME_SIZE], full[NAME_SIZE];
        if (text_format(bare, sizeof bare, "%.*s", (int)strcspn(word, " \";\r\n"), word) &&
            text_format(full, sizeof full, "%s.cfg", bare) &&
            (text_equal_fold(bare, name) || text_equal_fold(full, name)))
            return true;
    }
    return false;
}

static bool game_code_runs(Console *console, const char *name)
{
    static const char *const programs[] = {"progs.dat", "csprogs.dat"};
    Arena arena = {0};
    bool runs = false;
    for (size_t i = 0; i < COUNT_OF(programs) && !runs; i++) {
        Bytes bytes;
        Error absent;
        if (files_overlay_has(console->files, programs[i]) ||
            !files_read(console->files, programs[i], &arena, &bytes, &absent))
            continue;
        if (console->running)
            console->running->bytes_expanded += bytes.size;
        const char *end = (const char *)bytes.data + bytes.size;
        for (const char *text = (const char *)bytes.data; text < end && !runs; text += strlen(text) + 1)
            runs = *text && text_runs(text, name);
    }
    arena_free(&arena);
    return runs;
}

/* A loose file could be either's, so it is the mod's only if the mod itself calls for it. Mods call for the two that
 * every player writes, too. */
Author author_of_script(Console *console, const char *name, Author caller)
{
    FileInfo info;
    if (files_overlay_has(console->files, name))
        return AUTHOR_SERVER;
    if (files_find(console->files, name, &info) && info.packed)
        return AUTHOR_GAME;
    if (text_equal_fold(path_leaf(name), "autoexec.cfg") || text_equal_fold(path_leaf(name), "config.cfg"))
        return AUTHOR_PLAYER;
    if (caller != AUTHOR_SERVER)
        return caller;
    return game_code_runs(console, name) ? AUTHOR_GAME : AUTHOR_PLAYER;
}

bool author_refuses_telling(Console *console, const char *name)
{
    const bool refuses =
        console->source == SOURCE_SERVER && console->author == AUTHOR_PLAYER && !console->is_own_server;
    if (refuses)
        log_warning(&console->log, "a server may not run \"%s\" from a script or an alias of yours", name);
    return refuses;
}
