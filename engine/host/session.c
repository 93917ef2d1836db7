#include "engine/host/session.h"

#include "engine/host/screen.h"

/* A signon takes a few exchanges. One that needs more than this goes on in the frames that follow. */
enum { SIGNON_EXCHANGES = 16 };

void session_stop(Session *session)
{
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

static void tick(Session *session, double step)
{
    Error error;
    client_send_move(session->client);
    if (server_active(session->server) && !server_tick(session->server, step, &error))
        fail(session, &error);
}

void session_run_server(Session *session, double seconds)
{
    const bool alone = server_max_clients(session->server) == 1 && !session->dedicated;
    const bool frozen = alone && (server_paused(session->server) || ui_focus(session->ui) != FOCUS_GAME);
    if (frozen && server_active(session->server)) {
        tick(session, 0);
        return;
    }
    for (int due = timestep_take_ticks(session->timestep, seconds); due > 0; due--) {
        tick(session, timestep_tick_seconds(session->timestep));
        Error error;
        if (due > 1 && server_active(session->server) && !client_catch_up(session->client, &error))
            fail(session, &error);
    }
}

void session_run_client(Session *session, double seconds)
{
    const bool local = server_active(session->server);
    Error error;
    if (!client_advance(session->client, seconds,
                        local ? timestep_tick_fraction(session->timestep) : CLIENT_NO_LOCAL_SERVER, &error))
        fail(session, &error);

    const ClientEvents events = client_take_events(session->client);
    if (events.kinds & CLIENT_LEFT)
        server_stop(session->server);
    if (events.kinds & CLIENT_ENTERED_LEVEL) {
        timestep_skip_to(session->timestep, clock_seconds(&session->clock));
        if (!client_is_attracting(session->client))
            ui_dismiss(session->ui);
    }
    session->events.kinds |= events.kinds;
    session->events.damage += events.damage;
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

static bool attach_client(Session *session, Error *error)
{
    Link *client_end;
    Link *server_end;
    if (!link_create_pair(&client_end, &server_end))
        return error_out_of_memory(error);
    if (server_max_clients(session->server) > 1)
        server_end->player = auth_player_id(identity_secret(session->identity));
    client_connect(session->client, client_end);
    return server_attach(session->server, server_end, error);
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
    if (attach && !attach_client(session, &error)) {
        fail(session, &error);
        return;
    }
    for (int i = 0; i < SIGNON_EXCHANGES && server_active(session->server); i++) {
        tick(session, 0);
        session_run_client(session, 0);
        if (client_phase(session->client) != CLIENT_SIGNING_ON)
            break;
    }
}
