#include "engine/host/session.h"

#include "engine/client/reload.h"
#include "engine/client/rewind/client_history.h"
#include "engine/host/screen.h"
#include "engine/server/save/save.h"

/* A signon takes a few exchanges. One that needs more than this goes on in the frames that follow. */
enum { SIGNON_EXCHANGES = 16 };

void session_stop(Session *session)
{
    local_players_disconnect(session->players);
    client_disconnect(session->client);
    client_take_events(session->client);
    server_stop(session->server);
}

static void fail(Session *session, const Error *error)
{
    log_error(&session->log, "%s", error->text);
    session_stop(session);
    ui_show_console(session->ui);
}

/* Only the first player's failure ends the game. */
static void fail_player(Session *session, const LocalPlayer *player, const Error *error)
{
    if (player->number == 0) {
        fail(session, error);
        return;
    }
    log_error(&session->log, "Player %d: %s", player->number + 1, error->text);
    local_players_remove(session->players, player->number);
}

static void tick(Session *session, double step)
{
    Error error;
    for (LocalPlayer *player = NULL; local_players_next(session->players, &player);)
        client_send_move(player->client);
    if (server_active(session->server) && !server_tick(session->server, step, &error))
        fail(session, &error);
}

bool session_can_freeze(const Session *session)
{
    const Server *server = session->server;
    if (session->dedicated || !server_active(server) || server_has_remote_players(server))
        return false;
    return !server_is_public(server) || local_players_count(session->players) > 1;
}

bool session_is_frozen(const Session *session)
{
    return (server_paused(session->server) || ui_focus(session->ui) != FOCUS_GAME) && session_can_freeze(session);
}

void session_run_server(Session *session, double seconds)
{
    if (session_is_frozen(session)) {
        tick(session, 0);
        return;
    }
    for (int due = timestep_take_ticks(session->timestep, seconds); due > 0; due--) {
        tick(session, timestep_tick_seconds(session->timestep));
        Error error;
        for (LocalPlayer *player = NULL; local_players_next(session->players, &player);)
            if (due > 1 && server_active(session->server) && !client_catch_up(player->client, &error))
                fail_player(session, player, &error);
    }
}

void session_rewind(Session *session, uint32_t moment, int ticks, bool goes_on)
{
    Error error;
    for (LocalPlayer *player = NULL; local_players_next(session->players, &player);) {
        client_send_move(player->client);
        if (!client_history_rewind(player->client, moment, goes_on, &error))
            fail_player(session, player, &error);
    }
    if (!server_rewind(session->server, moment, ticks * timestep_tick_seconds(session->timestep), &error))
        fail(session, &error);
}

static void follow_first_player(Session *session, ClientEvents events)
{
    if (events.kinds & CLIENT_LEFT) {
        local_players_disconnect(session->players);
        server_stop(session->server);
    }
    if (events.kinds & CLIENT_ENTERED_LEVEL) {
        timestep_skip_to(session->timestep, clock_seconds(&session->clock));
        if (!client_is_attracting(session->client))
            ui_dismiss(session->ui);
    }
}

bool session_run_client(Session *session, double seconds)
{
    const double fraction =
        server_active(session->server) ? timestep_tick_fraction(session->timestep) : CLIENT_NO_LOCAL_SERVER;
    /* They must let go of the level before a demo loads its own. */
    if (client_state(session->client)->demo)
        local_players_disconnect(session->players);
    bool all_read = true;
    for (LocalPlayer *player = NULL; local_players_next(session->players, &player);) {
        Error error;
        if (!client_advance(player->client, seconds, fraction, &error)) {
            fail_player(session, player, &error);
            all_read = false;
        }
        const ClientEvents events = client_take_events(player->client);
        if (player->number == 0)
            follow_first_player(session, events);
        else if (events.kinds & CLIENT_LEFT)
            local_players_remove(session->players, player->number);
        player->events.kinds |= events.kinds;
        player->events.damage += events.damage;
    }
    return all_read;
}

void session_begin_load(Session *session)
{
    session->loading = true;
    if (client_phase(session->client) == CLIENT_IN_GAME)
        screen_show_loading(session->screen);
}

void session_load_failed(Session *session, const Error *error)
{
    session->loading = false;
    log_error(&session->log, "%s", error->text);
    ui_show_console(session->ui);
}

static bool attach_client(Session *session, const LocalPlayer *player, Error *error)
{
    Link *client_end;
    Link *server_end;
    if (!link_create_pair(&client_end, &server_end))
        return error_out_of_memory(error);
    if (server_max_clients(session->server) > 1) {
        const PlayerSecret secret = local_players_secret(session->players, player->number);
        server_end->player = auth_player_id(&secret);
    }
    server_end->is_split = player->number > 0;
    client_connect(player->client, client_end);
    return server_attach(session->server, server_end, error);
}

static void attach_later_players(Session *session)
{
    Error error;
    for (LocalPlayer *player = NULL; local_players_next(session->players, &player);)
        if (player->number > 0 && client_phase(player->client) == CLIENT_DISCONNECTED &&
            !attach_client(session, player, &error))
            fail_player(session, player, &error);
}

static bool is_signing_on(const Session *session)
{
    bool any = false;
    for (LocalPlayer *player = NULL; local_players_next(session->players, &player);)
        any |= client_phase(player->client) == CLIENT_SIGNING_ON;
    return any;
}

void session_enter(Session *session, bool attach)
{
    session->loading = false;
    session->loads++;
    session->timestep->unspent = 0;
    if (session->dedicated)
        return;
    /* What happened before the load must not stop the new server. */
    client_take_events(session->client);
    Error error;
    if (attach) {
        local_players_disconnect(session->players);
        local_players_recall(session->players);
        if (!attach_client(session, &session->players->all[0], &error)) {
            fail(session, &error);
            return;
        }
    }
    attach_later_players(session);
    for (int i = 0; i < SIGNON_EXCHANGES && server_active(session->server); i++) {
        tick(session, 0);
        session_run_client(session, 0);
        if (!is_signing_on(session))
            break;
    }
}

/* The players' entities come first in a level, so more slots need a new one. It is made as a save is loaded. */
static void become_coop(Session *session)
{
    const Vec3 aim = client_state(session->client)->view_angles;
    Writer look = {0}, save = {0};
    client_describe_look(session->client, &look);
    const SaveExtras extras = {writer_as_text(&look), .has_track = true, .track = client_music_track(session->client)};
    Error error;
    if (save_write(session->server, &extras, &save, &error) &&
        save_load(session->server, writer_bytes(&save), LOAD_ANYWAY | LOAD_IN_PLACE, &error)) {
        session_enter(session, true);
        client_set_aim(session->client, aim);
    } else {
        log_error(&session->log, "This game cannot become co-op: %s", error.text);
        local_players_set_count(session->players, 1);
    }
    writer_free(&look);
    writer_free(&save);
}

void session_admit_players(Session *session)
{
    const ClientState *state = client_state(session->client);
    Error not_now;
    if (local_players_count(session->players) == 1 || !server_active(session->server) ||
        client_phase(session->client) != CLIENT_IN_GAME || state->demo)
        return;
    if (server_max_clients(session->server) > 1)
        attach_later_players(session);
    else if (state->intermission == INTERMISSION_NONE && !state->deathmatch &&
             save_is_possible(session->server, &not_now))
        become_coop(session);
}
