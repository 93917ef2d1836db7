#include "engine/client/client.h"

#include "engine/client/connection.h"
#include "engine/client/demo/demo_commands.h"
#include "engine/client/demo/free_camera.h"
#include "engine/client/input/aim_assist.h"
#include "engine/client/parse/parse.h"
#include "engine/console/console.h"
#include "engine/console/play_cvars.h"
#include "engine/sound/mixer.h"

#include <stdlib.h>

static void free_client(Client *client)
{
    const void *const owners[] = {client, &client->string_commands, &client->controls, &client->controls.buttons,
                                  &client->viewer_commands.viewer};
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        console_forget(client->services.console, owners[i]);
    game_free(&client->game);
    server_link_free(&client->server);
    writer_free(&client->parser.stuffed);
    recorder_free(&client->recorder);
    clip_free(&client->clip);
    client_history_free(&client->history);
    writer_free(&client->loop.names);
    free(client);
}

Client *client_create(const ClientServices *services)
{
    Client *client = calloc(1, sizeof *client);
    if (!client)
        return NULL;
    client->services = *services;
    client->parser = (Parser){&client->game, &client->server, &client->string_commands};
    if (game_init(&client->game, &client->services) &&
        string_commands_declare(&client->string_commands, &client->game, &client->server) &&
        controls_declare(&client->controls, services->console) && connection_declare(client) &&
        (services->player > 0 || (demo_commands_declare(client) && viewer_commands_declare(client))))
        return client;
    free_client(client);
    return NULL;
}

void client_destroy(Client *client)
{
    if (!client)
        return;
    client_disconnect(client);
    free_client(client);
}

void client_share_media(Client *client, Client *other)
{
    media_share(&client->game.media, &other->game.media);
}

void client_set_mission_pack(Client *client, bool mission_pack)
{
    client->game.mission_pack = mission_pack;
}

static void play_track(Client *client, int track)
{
    client->has_music = true;
    if (client->services.play_track)
        client->services.play_track(client->services.music_user, track);
}

static void stop_music(Client *client)
{
    if (client->has_music && !media_is_shared(&client->game.media))
        play_track(client, 0);
    client->has_music = false;
}

static void end_all_but_music(Client *client)
{
    Game *game = &client->game;
    if (client->playback.timing)
        stopwatch_report(&client->playback.watch, &client->services.log);
    CLIENT_TELL(game, end_level);
    connection_stop_recording(client);
    viewer_commands_close(client);
    playback_close(&client->playback);
    writer_clear(&client->parser.stuffed);
    if (client->server.link ? !client->server.link->local : game->state.demo) {
        console_leave_server(client->services.console);
        play_cvars_end(client->services.console, SCOPES_LEVEL);
    }
    const LevelGate *gate = &client->parser.waiting.gate;
    if (gate->leave && parse_is_distant(&client->parser))
        gate->leave(gate->user);
    waiting_level_end(&client->parser.waiting);
    server_link_close(&client->server);
    if (client->services.mixer)
        mixer_remove_listener(client->services.mixer, client->services.player);
    client->loop.running = false;
    game->state.demo = game->seeking = false;
    game->music_track = 0;
    game->events = (ClientEvents){.kinds = game->events.kinds & CLIENT_LEFT};
    game_end_level(game);
}

void client_disconnect(Client *client)
{
    stop_music(client);
    end_all_but_music(client);
}

void client_connect(Client *client, Link *link)
{
    /* A local server names its track within this frame, so the music is not stopped: the same track can play on. */
    if (!link->local)
        stop_music(client);
    end_all_but_music(client);
    client->game.events = (ClientEvents){0};
    client->sent.last = 0;
    client->server.link = link;
    console_set_own_server(client->services.console, link->local);
}

ClientPhase client_phase(const Client *client)
{
    if (game_is_running(&client->game) || viewer_commands_is_open(&client->viewer_commands))
        return CLIENT_IN_GAME;
    return client->server.link || client->playback.playing ? CLIENT_SIGNING_ON : CLIENT_DISCONNECTED;
}

const ClientState *client_state(const Client *client)
{
    return &client->game.state;
}

Game *client_game(Client *client)
{
    return &client->game;
}

ServerLink *client_server_link(Client *client)
{
    return &client->server;
}

bool client_is_timing(const Client *client)
{
    return client->playback.timing || client->viewer_commands.timed_frames > 0;
}

bool client_is_attracting(const Client *client)
{
    return client->loop.running && client->playback.playing;
}

float client_fov(const Client *client)
{
    return view_fov(&client->game.view);
}

void client_apply_input(Client *client, const ClientInput *input, double seconds)
{
    Game *game = &client->game;
    if (viewer_is_open(&client->viewer_commands.viewer)) {
        viewer_apply_input(&client->viewer_commands.viewer, &client->controls, input, (float)seconds);
        return;
    }
    game->view.is_free &= client->playback.paused;
    if (game->view.is_free) {
        free_camera_fly(&game->view.eye, &client->controls, input, (float)seconds);
        return;
    }
    if (!client->server.link) {
        controls_clear(&client->controls);
        return;
    }
    controls_tilt(&client->controls, input);
    if (!game_is_running(game) || game->state.paused || game->rewinding || game_aim_is_forced(game))
        return;
    ClientInput helped = *input;
    controls_slow_aim(&helped, view_aim_scale(&game->view));
    aim_assist_apply(game, client->aim_assist, &helped);
    controls_turn(&client->controls, &helped, (float)seconds, &game->state.view_angles);
    if (game->state.on_ground)
        controls_drift(&client->controls, game->player.data.ideal_pitch, (float)seconds, &game->state.view_angles);
}

void client_send_move(Client *client)
{
    if (!client->server.link || !game_is_running(&client->game) || prediction_sends_moves(client))
        return;
    MoveCommand move = connection_take_move(client, &client->controls);
    move.number = (uint16_t)++client->sent.last;
    server_link_send_moves(&client->server, client->game.protocol, &move, 1);
}

static void play_named_track(Client *client)
{
    const bool overridden = client->playback.playing && client->playback.demo.track > 0;
    play_track(client, overridden ? client->playback.demo.track : client->game.music_track);
}

static void record(Client *client, Bytes packet, const ParseResult *result)
{
    Error error;
    if (client->parser.waiting.is_waiting || result->had_block)
        return;
    if (!result->ended && client->services.player == 0)
        clip_add(&client->clip, &client->game, packet);
    if (!recorder_add(&client->recorder, &client->game, packet, result->levels_begun > 0, &error))
        log_error(&client->services.log, "The recording has stopped: %s", error.text);
}

/* What one frame's packets have done. */
typedef struct {
    bool ended;
    int levels_begun;
} Reading;

/* A hostile server could start levels without end, so reading stops to give the player a frame in which to leave. */
static bool may_go_on(const Reading *reading)
{
    enum { MOST_LEVELS_IN_FRAME = 4 };
    return !reading->ended && reading->levels_begun < MOST_LEVELS_IN_FRAME;
}

static bool take_packet(Client *client, Bytes packet, Reading *reading, Error *error)
{
    Game *game = &client->game;
    const bool was_running = game_is_running(game);
    if (client->show_net)
        log_info(&client->services.log, "Packet of %zu bytes", packet.size);
    ParseResult result;
    if (!parse_packet(&client->parser, packet, client->show_net == 2, &result, error))
        return false;
    if (result.levels_begun)
        viewer_commands_close(client);
    if (client->server.link)
        record(client, packet, &result);
    else if (result.levels_begun)
        seek_note_level(&client->playback.seek, &client->playback.before_block);
    if (result.named_track && !game->seeking)
        play_named_track(client);
    if (game_is_running(game) && (!was_running || result.levels_begun))
        game->events.kinds |= CLIENT_ENTERED_LEVEL;
    reading->ended = result.ended;
    reading->levels_begun += result.levels_begun;
    return true;
}

bool connection_take_own_packet(Client *client, Bytes packet, Error *error)
{
    return take_packet(client, packet, &(Reading){0}, error);
}

static bool replay_waiting_level(Client *client, Reading *reading, Error *error)
{
    WaitingLevel *waiting = &client->parser.waiting;
    waiting->is_waiting = waiting->is_let_in = false;
    waiting->is_replaying = true;
    writer_clear(&client->parser.stuffed);
    bool read = true;
    for (Reader in = reader_over(writer_bytes(&waiting->packets)); read && reader_remaining(&in) > 0;) {
        const size_t size = reader_u32(&in);
        read = take_packet(client, (Bytes){reader_take(&in, size), size}, reading, error);
    }
    waiting->is_replaying = false;
    writer_free(&waiting->packets);
    return read;
}

static bool read_link(Client *client, Reading *reading, Error *error)
{
    Link *link = client->server.link;
    if (client->parser.waiting.is_let_in && !replay_waiting_level(client, reading, error))
        return error_in(error, "server %s", link->address);
    while (may_go_on(reading)) {
        Bytes packet;
        const LinkStatus status = link->receive(link, &packet);
        if (status == LINK_IDLE)
            break;
        if (status == LINK_CLOSED)
            reading->ended = true;
        else if (!take_packet(client, packet, reading, error))
            return error_in(error, "server %s", link->address);
    }
    return !link->short_of_memory || error_out_of_memory(error);
}

static bool read_demo(Client *client, Reading *reading, Error *error)
{
    Playback *playback = &client->playback;
    const int track = client->game.music_track;
    playback_begin_frame(playback, &client->game, &client->services.clock);
    while (may_go_on(reading) && playback_is_due(playback, &client->game)) {
        Bytes packet;
        if (demo_at_end(&playback->demo))
            reading->ended = true;
        else if (!playback_read(playback, &client->game, &packet, error) ||
                 !take_packet(client, packet, reading, error))
            return error_in(error, "%s", playback->name);
    }
    if (client->game.seeking && (client->game.music_track != track || playback->frame == 1))
        play_named_track(client);
    if (reading->ended || may_go_on(reading))
        playback_end_frame(playback, &client->game);
    if (reading->ended && !client->game.media.world)
        return error_set(error, ERROR_FORMAT, "%s: has no level in it", playback->name);
    return true;
}

/* Effects accumulate over all the reads of one frame. */
static void begin_effects(Client *client)
{
    if (!client->caught_up)
        effects_begin_frame(&client->game.effects, client->game.timeline.time);
}

bool client_catch_up(Client *client, Error *error)
{
    if (!client->server.link)
        return true;
    begin_effects(client);
    client->caught_up = true;
    Reading reading = {0};
    const bool read = read_link(client, &reading, error);
    if (!read || reading.ended)
        connection_leave(client);
    return read;
}

bool client_advance(Client *client, double seconds, double tick_fraction, Error *error)
{
    Game *game = &client->game;
    Timeline *timeline = &game->timeline;
    if (viewer_commands_is_open(&client->viewer_commands))
        viewer_commands_advance(client, seconds);
    if (!client->server.link && !client->playback.playing)
        return true;
    if (client->playback.playing)
        seconds *= client->playback.paused ? 0 : client->playback.speed;
    timeline->exact = game->no_lerp || client->playback.timing;
    timeline->previous_time = timeline->time;
    begin_effects(client);
    client->caught_up = false;
    timeline->time += seconds;

    Reading reading = {0};
    const bool read = client->server.link ? read_link(client, &reading, error) : read_demo(client, &reading, error);
    if (!read || reading.ended) {
        client->loop.running &= read;
        connection_leave(client);
        if (client->loop.running)
            connection_play_next(client);
        return read;
    }
    if (client->server.link && tick_fraction >= 0)
        timeline_place(timeline, tick_fraction);
    else
        timeline_follow(timeline);
    if (client->server.link)
        prediction_advance(client, seconds);
    if (game_is_running(game))
        game_update(game, seconds);
    return true;
}

void client_build_scene(Client *client, Rect viewport, Scene *scene)
{
    if (viewer_commands_is_open(&client->viewer_commands))
        viewer_commands_build_scene(client, viewport, scene);
    else if (game_is_running(&client->game) && !client->game.media.held.superseded)
        game_build_scene(&client->game, viewport, scene);
}

void client_widen_view(Client *client, float factor)
{
    client->game.view.widening = factor - 1;
}

void client_update_sound(Client *client)
{
    if (client->services.mixer && game_is_running(&client->game))
        game_update_sound(&client->game);
}

bool client_upload_models(Client *client, Error *error)
{
    return media_upload(&client->game.media, client->services.settings, error);
}

Farewell client_take_farewell(Client *client)
{
    const Farewell farewell = client->parser.farewell;
    client->parser.farewell = (Farewell){0};
    return farewell;
}

ClientEvents client_take_events(Client *client)
{
    ClientEvents events = client->game.events;
    client->game.events = (ClientEvents){0};
    if (client->playback.playing)
        events = (ClientEvents){.kinds = events.kinds & (CLIENT_ENTERED_LEVEL | CLIENT_LEFT)};
    return events;
}

void client_describe_look(const Client *client, Writer *out)
{
    game_describe_look(&client->game, 0, out);
}

int client_music_track(const Client *client)
{
    return client->game.music_track;
}

ClientLimitUsage client_limit_usage(const Client *client)
{
    const Game *game = &client->game;
    if (!game->media.world)
        return (ClientLimitUsage){0};
    return (ClientLimitUsage){game->protocol.version, game->entities.all.count, game->media.held.models.count,
                              game->media.held.sounds.count, game->statics.all.count};
}
