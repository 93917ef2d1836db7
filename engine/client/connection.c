#include "engine/client/connection.h"

#include "engine/base/text.h"
#include "engine/console/console.h"

MoveCommand connection_take_move(const Client *client, Controls *controls)
{
    MoveCommand move =
        viewer_is_open(&client->viewer_commands.viewer) ? (MoveCommand){0} : controls_take_move(controls);
    move.time = (float)client->game.timeline.latest;
    /* A view that the server forces is interpolated between ticks, and the move must not depend on when frames are
     * drawn. */
    move.angles = game_aim_is_forced(&client->game) ? client->game.player.aim : client->game.state.view_angles;
    move.number = prediction_sends_moves(client) ? (uint16_t)client->sent.last : 0;
    if (controls == &client->controls && client->game.hooks.filter_move)
        client->game.hooks.filter_move(client->game.hooks.user, &move);
    return move;
}

bool client_server_takes_more(const Client *client)
{
    return client->server.link && (!client->server.link->other_engine || client->game.protocol.extensions);
}

void connection_leave(Client *client)
{
    const bool looping = client->loop.running;
    client_disconnect(client);
    client->loop.running = looping;
    client->game.events.kinds |= CLIENT_LEFT;
}

/* If the demo does not open, the current game or demo continues. */
static bool play(Client *client, const char *name, Error *error)
{
    Playback playback = {0};
    if (!playback_open(&playback, client->services.files, name, error))
        return false;
    connection_leave(client);
    client->playback = playback;
    client->game.state.demo = true;
    log_info(&client->services.log, "Playing demo from %s.", playback.name);
    return true;
}

void connection_play_next(Client *client)
{
    DemoLoop *loop = &client->loop;
    loop->running = true;
    for (size_t tried = 0; tried < loop->names.size;) {
        const char *name = (const char *)loop->names.data + loop->next;
        tried += strlen(name) + 1;
        loop->next = (loop->next + strlen(name) + 1) % loop->names.size;
        Error error;
        if (play(client, name, &error))
            return;
        log_warning(&client->services.log, "%s", error.text);
    }
    loop->running = false;
}

bool client_play_demo(Client *client, const char *name, Error *error)
{
    if (!play(client, name, error))
        return false;
    client->loop.running = false;
    return true;
}

static void start_demo(Client *client, const Args *args, bool timing)
{
    Error error;
    if (args->count != 2) {
        log_error(&client->services.log, "Usage: %s NAME", args->words[0]);
    } else if (!client_play_demo(client, args->words[1], &error)) {
        log_error(&client->services.log, "%s", error.text);
    } else {
        client->playback.timing = timing;
    }
}

static void run_play_demo(void *owner, const Args *args)
{
    start_demo(owner, args, false);
}

static void run_time_demo(void *owner, const Args *args)
{
    start_demo(owner, args, true);
}

static void run_start_demos(void *owner, const Args *args)
{
    Client *client = owner;
    DemoLoop *loop = &client->loop;
    writer_clear(&loop->names);
    loop->next = 0;
    for (size_t i = 1; i < args->count; i++)
        writer_text(&loop->names, args->words[i]);
    if (loop->names.failed)
        writer_clear(&loop->names);

    if (client_phase(client) != CLIENT_DISCONNECTED)
        return;
    if (loop->enabled)
        connection_play_next(client);
    else if (command_exists(client->services.console, "menu_main"))
        console_insert(client->services.console, args->source, "menu_main");
}

static void run_demos(void *owner, const Args *args)
{
    Client *client = owner;
    if (client->loop.names.size)
        connection_play_next(client);
    else
        log_error(&client->services.log, "demos: startdemos has named none");
}

void connection_stop_recording(Client *client)
{
    Error error;
    if (!client->recorder.has_level)
        return;
    if (recorder_finish(&client->recorder, client->services.files, &error))
        log_info(&client->services.log, "Wrote %s", client->recorder.name);
    else
        log_error(&client->services.log, "%s", error.text);
}

static bool has_demo(const Client *client, const char *name)
{
    char file[NAME_SIZE];
    Error ignored;
    return demo_file_name(file, sizeof file, name, &ignored) && files_find(client->services.files, file, NULL);
}

static void run_record(void *owner, const Args *args)
{
    Client *client = owner;
    const Log *log = &client->services.log;
    const char *map = args->words[2];
    if (args->count < 2 || strpbrk(map, "\"\n")) {
        log_error(log, "Usage: record NAME [MAP [TRACK]]");
        return;
    }
    if (!command_is_players(args->source) && has_demo(client, args->words[1])) {
        log_warning(log, "a game may not record over the demo \"%s\"", args->words[1]);
        return;
    }
    connection_stop_recording(client);
    recorder_free(&client->recorder);
    if (map[0] || client->playback.playing) {
        client->loop.running = false;
        connection_leave(client);
    }
    Error error;
    const int track = args->count > 3 ? text_to_int(args->words[3]) : DEMO_NO_TRACK;
    if (!recorder_start(&client->recorder, &client->game, args->words[1], track, &error)) {
        log_error(log, "%s", error.text);
        return;
    }
    log_info(log, "Recording to %s", client->recorder.name);
    char line[COMMAND_LINE_SIZE];
    if (map[0] && text_format(line, sizeof line, "map \"%s\"", map))
        console_insert(client->services.console, args->source, line);
}

static void run_stop(void *owner, const Args *args)
{
    Client *client = owner;
    if (!client->recorder.has_level)
        log_error(&client->services.log, "stop: nothing has been recorded");
    connection_stop_recording(client);
    recorder_free(&client->recorder);
}

static void run_disconnect(void *owner, const Args *args)
{
    Client *client = owner;
    client->loop.running = false;
    connection_leave(client);
}

static void run_stop_demo(void *owner, const Args *args)
{
    const Client *client = owner;
    if (client->playback.playing)
        run_disconnect(owner, args);
}

static void run_reconnect(void *owner, const Args *args)
{
    Client *client = owner;
    /* The next level's first message restarts the signon by itself, so this only has to report the change. */
    if (args->source == SOURCE_PLAYER)
        log_info(&client->services.log,
                 "reconnect: the server does this at each level; use restart to play this one again");
}

static void run_pause(void *owner, const Args *args)
{
    Client *client = owner;
    Playback *playback = &client->playback;
    if (client->server.link)
        server_link_send_command(&client->server, "pause");
    else if (!playback->playing)
        log_error(&client->services.log, "pause: no game is running");
    else if (!playback->timing && args->source != SOURCE_SERVER)
        client->game.state.paused = playback->paused = !playback->paused;
}

static const CommandSpec commands[] = {
    {"playdemo", run_play_demo, "NAME: play a demo", .completion = COMPLETE_DEMO},
    {"timedemo", run_time_demo, "NAME: play a demo as fast as it draws, and print the frame rate",
     .completion = COMPLETE_DEMO},
    {"startdemos", run_start_demos, "NAME...: name the demos that play when there is no game",
     .completion = COMPLETE_DEMO},
    {"demos", run_demos, "Leave the game, and play the demos that startdemos named"},
    {"record", run_record, "NAME [MAP [TRACK]]: record a demo, from now or from the start of a map",
     COMMAND_NOT_FROM_SERVER},
    {"stop", run_stop, "Stop recording", COMMAND_NOT_FROM_SERVER},
    {"stopdemo", run_stop_demo, "Stop playing a demo"},
    {"disconnect", run_disconnect, "Leave the game, the demo or the model viewer"},
    {"reconnect", run_reconnect, "Sent by a server before each new level"},
    {"pause", run_pause, "Pause the game or the demo, or go on"},
};

static const CvarSpec cvars[] = {
    {"cl_startdemos", "1", "Play demos at the start, in place of opening the menu", CVAR_FIELD(Client, loop.enabled),
     CVAR_SAVED},
    {"joy_aimassist", "0", "How much a controller's aim slows near monsters and leans towards them",
     CVAR_FIELD(Client, aim_assist), CVAR_SAVED | CVAR_PERSONAL, 0, 1},
    {"cl_predict", "1", "Show the player's own movement at once on a distant server", CVAR_FIELD(Client, predict),
     CVAR_SAVED},
    {"cl_shownet", "0", "Print what the server sends: 1 the size of each packet, 2 each message",
     CVAR_FIELD(Client, show_net), 0, 0, 2},
};

bool connection_declare(Client *client)
{
    return cvar_declare(client->services.console, cvars, COUNT_OF(cvars), client) &&
           (client->services.player > 0 ||
            command_declare(client->services.console, commands, COUNT_OF(commands), client));
}
