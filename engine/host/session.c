#include "engine/host/session.h"

#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/console.h"
#include "engine/host/frame.h"
#include "engine/host/input/player_input.h"
#include "engine/host/parts.h"
#include "engine/server/save/save.h"
#include "engine/server/server.h"
#include "engine/ui/ui.h"

/* A signon takes a few exchanges. One that needs more than this goes on in the frames that follow. */
enum { SIGNON_EXCHANGES = 16 };

void session_stop(Host *host)
{
    client_disconnect(host->client);
    client_take_events(host->client);
    server_stop(host->server);
}

static void fail(Host *host, const Error *error)
{
    log_error(&host->log, "%s", error->text);
    session_stop(host);
    ui_show_console(host->ui);
}

static void tick(Host *host, double step)
{
    Error error;
    client_send_move(host->client);
    if (server_active(host->server) && !server_tick(host->server, step, &error))
        fail(host, &error);
}

void session_run_server(Host *host, double seconds)
{
    const bool alone = server_max_clients(host->server) == 1 && !host->setup.dedicated;
    const bool frozen = alone && (server_paused(host->server) || ui_focus(host->ui) != FOCUS_GAME);
    if (frozen && server_active(host->server)) {
        tick(host, 0);
        return;
    }
    for (int due = timestep_take_ticks(&host->timestep, seconds); due > 0; due--) {
        tick(host, timestep_tick_seconds(&host->timestep));
        Error error;
        if (due > 1 && server_active(host->server) && !client_catch_up(host->client, &error))
            fail(host, &error);
    }
}

void session_run_client(Host *host, double seconds)
{
    const bool local = server_active(host->server);
    Error error;
    if (!client_advance(host->client, seconds, local ? timestep_tick_fraction(&host->timestep) : CLIENT_NO_LOCAL_SERVER,
                        &error))
        fail(host, &error);

    const ClientEvents events = client_take_events(host->client);
    if (events.kinds & CLIENT_LEFT)
        server_stop(host->server);
    if (events.kinds & CLIENT_ENTERED_LEVEL) {
        timestep_skip_to(&host->timestep, clock_seconds(&host->setup.clock));
        if (!client_is_attracting(host->client))
            ui_dismiss(host->ui);
    }
    player_input_rumble(host, events);
}

void session_begin_load(Host *host)
{
    host->loading = true;
    if (!host->video.state.offscreen && client_phase(host->client) == CLIENT_IN_GAME)
        frame_show(host);
}

void session_load_failed(Host *host, const Error *error)
{
    host->loading = false;
    log_error(&host->log, "%s", error->text);
    ui_show_console(host->ui);
}

static bool attach_client(Host *host, Error *error)
{
    Link *client_end;
    Link *server_end;
    if (!link_create_pair(&client_end, &server_end))
        return error_out_of_memory(error);
    if (server_max_clients(host->server) > 1)
        server_end->player = network_own_player(host);
    client_connect(host->client, client_end);
    return server_attach(host->server, server_end, error);
}

void session_enter(Host *host, bool attach)
{
    host->loading = false;
    host->timestep.unspent = 0;
    if (host->setup.dedicated)
        return;
    /* What happened before the load must not stop the new server. */
    client_take_events(host->client);
    Error error;
    if (attach && !attach_client(host, &error)) {
        fail(host, &error);
        return;
    }
    for (int i = 0; i < SIGNON_EXCHANGES && server_active(host->server); i++) {
        tick(host, 0);
        session_run_client(host, 0);
        if (client_phase(host->client) != CLIENT_SIGNING_ON)
            break;
    }
}

/* Most game code sends a dead player back with `restart`; some names the same map. */
static bool is_second_try(Host *host, const char *map, ServerStart how)
{
    if (how != SERVER_CHANGE_LEVEL)
        return how == SERVER_RESTART;
    return text_equal_fold(map, server_map_name(host->server)) && save_player(host->server).health <= 0;
}

static void start(Host *host, const char *wish, ServerStart how, CommandSource source)
{
    /* People type the file's name as well as the map's. */
    char map[NAME_SIZE];
    text_copy(map, sizeof map, text_starts_fold(wish, "maps/") ? wish + sizeof "maps" : wish);
    if (text_ends_fold(map, ".bsp"))
        path_with_extension(map, sizeof map, map, "");

    console_drop_repeats(host->console);
    if (is_second_try(host, map, how) && save_commands_reload(host->saves, source))
        return;

    /* A mapper may have compiled it since the index was made. */
    Error error;
    if (how != SERVER_CHANGE_LEVEL && host->has_game && !host->index_is_fresh && !files_refresh(host->files, &error))
        log_warning(&host->log, "%s", error.text);

    if (how == SERVER_NEW_GAME)
        save_commands_before_leaving(host->saves);
    host->dedicated.was_given_map = true;
    session_begin_load(host);
    if (server_start(host->server, map, how, &error)) {
        session_enter(host, how == SERVER_NEW_GAME);
        save_commands_begin_level(host->saves, how);
    } else {
        session_load_failed(host, &error);
    }
}

static void run_map(void *owner, const Args *args)
{
    Host *host = owner;
    /* A game of the player's own would go on to write autosaves, and might open a port. */
    if (args->source == SOURCE_SERVER && !server_active(host->server))
        log_warning(&host->log, "a remote server or a demo may not run \"map\"");
    else if (args->count > 1)
        start(host, args->words[1], SERVER_NEW_GAME, args->source);
    else
        console_run(host->console, args->source, "mapname");
}

/* A server that its player has left, for a demo or for nothing, is stopped only later in the frame. */
static bool has_local_game(const Host *host)
{
    const bool left = client_phase(host->client) == CLIENT_DISCONNECTED || client_state(host->client)->demo;
    return server_active(host->server) && (host->setup.dedicated || !left);
}

static void run_changelevel(void *owner, const Args *args)
{
    Host *host = owner;
    if (args->count < 2 || !has_local_game(host))
        log_error(&host->log, "changelevel needs a running game and the name of a map");
    else
        start(host, args->words[1], SERVER_CHANGE_LEVEL, args->source);
}

static void run_restart(void *owner, const Args *args)
{
    Host *host = owner;
    if (has_local_game(host))
        start(host, server_map_name(host->server), SERVER_RESTART, args->source);
    else
        log_error(&host->log, "restart needs a running game");
}

static void run_quit(void *owner, const Args *args)
{
    Host *host = owner;
    /* A key can be hit by mistake, so it asks first. */
    if (args->key)
        console_insert(host->console, SOURCE_PLAYER, "menu_quit");
    else if (rcon_is_busy(&host->network.rcon))
        console_insert(host->console, args->source, "wait; quit");
    else
        host->running = false;
    console_yield(host->console);
}

static const CommandSpec commands[] = {
    {"map", run_map, "NAME: start a new game on a map", .completion = COMPLETE_MAP},
    {"changelevel", run_changelevel, "NAME: go to a map, keeping what you carry", .completion = COMPLETE_MAP},
    {"restart", run_restart, "Start this level again"},
    {"quit", run_quit, "Leave the program; from a key, ask first", COMMAND_NOT_FROM_SERVER},
};

bool session_declare(Host *host)
{
    return command_declare(host->console, commands, COUNT_OF(commands), host);
}
