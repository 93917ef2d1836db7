#include "engine/host/commands/level_commands.h"

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/console/console.h"
#include "engine/server/save/save.h"

/* Most game code sends a dead player back with `restart`; some names the same map. */
static bool is_second_try(const Server *server, const char *map, ServerStart how)
{
    if (how != SERVER_CHANGE_LEVEL)
        return how == SERVER_RESTART;
    return text_equal_fold(map, server_map_name(server)) && save_player(server).health <= 0;
}

/* A mapper may have compiled it since the index was made. Some file systems keep no times for folders, so a map that
 * the quick look misses gets the slow one. */
static bool look_for_map(Files *files, const char *map, Error *error)
{
    char file[NAME_SIZE];
    text_format(file, sizeof file, "maps/%s.bsp", map);
    return files_update(files, error) && (files_find(files, file, NULL) || files_refresh(files, error));
}

static void start(LevelCommands *levels, const char *wish, ServerStart how, CommandSource source)
{
    Session *session = levels->session;
    const Mount *mount = levels->mount;
    /* People type the file's name as well as the map's. */
    char map[NAME_SIZE];
    text_copy(map, sizeof map, text_starts_fold(wish, "maps/") ? wish + sizeof "maps" : wish);
    if (text_ends_fold(map, ".bsp"))
        path_with_extension(map, sizeof map, map, "");

    console_drop_repeats(session->console);
    if (is_second_try(session->server, map, how) && saves_reload(levels->saves, source))
        return;

    Error error;
    if (how != SERVER_CHANGE_LEVEL && mount->has_game && !mount->index_is_fresh &&
        !look_for_map(mount->files, map, &error))
        log_warning(&session->log, "%s", error.text);

    saves_take_picture(levels->saves);
    if (how == SERVER_NEW_GAME)
        saves_before_leaving(levels->saves);
    levels->was_given_map = true;
    const LevelResult left = record_keeper_look(session);
    session_begin_load(session);
    if (server_start(session->server, map, how, &error)) {
        session_enter(session, how == SERVER_NEW_GAME);
        if (how == SERVER_CHANGE_LEVEL && (source == SOURCE_GAME || source == SOURCE_SERVER))
            saves_note_exit(levels->saves, &left);
        saves_begin_level(levels->saves, how);
    } else {
        session_load_failed(session, &error);
    }
}

static void run_map(void *owner, const Args *args)
{
    LevelCommands *levels = owner;
    const Session *session = levels->session;
    /* A game of the player's own would go on to write autosaves, and might open a port. */
    if (args->source == SOURCE_SERVER && !server_active(session->server))
        log_warning(&session->log, "a remote server or a demo may not run \"map\"");
    else if (args->count > 1)
        start(levels, args->words[1], SERVER_NEW_GAME, args->source);
    else
        console_run(session->console, args->source, "mapname");
}

/* A server that its player has left, for a demo or for nothing, is stopped only later in the frame. */
static bool has_local_game(const Session *session)
{
    const bool left = client_phase(session->client) == CLIENT_DISCONNECTED || client_state(session->client)->demo;
    return server_active(session->server) && (session->dedicated || !left);
}

static void run_changelevel(void *owner, const Args *args)
{
    LevelCommands *levels = owner;
    const Session *session = levels->session;
    if (args->count < 2 || !has_local_game(session))
        log_error(&session->log, "changelevel needs a running game and the name of a map");
    else
        start(levels, args->words[1], SERVER_CHANGE_LEVEL, args->source);
}

static void run_restart(void *owner, const Args *args)
{
    LevelCommands *levels = owner;
    const Session *session = levels->session;
    if (has_local_game(session))
        start(levels, server_map_name(session->server), SERVER_RESTART, args->source);
    else
        log_error(&session->log, "restart needs a running game");
}

static void run_randmap(void *owner, const Args *args)
{
    const LevelCommands *levels = owner;
    const Session *session = levels->session;
    Catalog maps = {0};
    Random random = {levels->seed + (uint64_t)(clock_seconds(&session->clock) * 1e6)};
    catalog_maps(&maps, levels->mount->files, levels->mount->maps);
    if (maps.entries.count) {
        char line[2 * NAME_SIZE];
        text_format(line, sizeof line, "map \"%s\"",
                    maps.entries.items[random_below(&random, (uint32_t)maps.entries.count)].name);
        console_insert(session->console, args->source, line);
    } else {
        log_error(&session->log, "this game has no maps");
    }
    catalog_free(&maps);
}

static const CommandSpec commands[] = {
    {"map", run_map, "NAME: start a new game on a map", .completion = COMPLETE_MAP},
    {"changelevel", run_changelevel, "NAME: go to a map, keeping what you carry", .completion = COMPLETE_MAP},
    {"restart", run_restart, "Start this level again"},
    {"randmap", run_randmap, "Starts a map chosen at random", COMMAND_NOT_FROM_SERVER},
};

bool level_commands_declare(LevelCommands *levels)
{
    return command_declare(levels->session->console, commands, COUNT_OF(commands), levels);
}
