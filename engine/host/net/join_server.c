#include "engine/host/net/join_server.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/console/console.h"

/* The commands after `connect` wait this long for a name, so that a script keeps its order. */
static const double HOLD_SECONDS = 1;

static void offer_to_join_again(Join *join, const char *text, bool can_wait)
{
    ui_offer(join->session->ui,
             &(UiOffer){text, "Join again", can_wait ? "Wait" : "Leave", "connect", can_wait ? "" : "menu_main"});
}

static void tell_of_loss(Join *join, const char *what_happened, bool can_wait)
{
    char text[ADDRESS_NAME_SIZE + 64];
    text_format(text, sizeof text, "The server at %s %s.", join->last_server, what_happened);
    log_info(transport_log(join->transport), "%s Type \"connect\" to join again.", text);
    offer_to_join_again(join, text, can_wait);
}

static void tell_of_farewell(Join *join, const Farewell *farewell)
{
    char reason[CHARSET_GROWTH * FAREWELL_SIZE], text[ADDRESS_NAME_SIZE + 64 + sizeof reason];
    charset_from_game(reason, sizeof reason, farewell->reason);
    charset_make_plain(reason);
    reason[strcspn(reason, "\n")] = '\0';
    text_format(text, sizeof text, "The server at %s has ended the connection.%s%s", join->last_server,
                reason[0] ? "\n" : "", reason);
    offer_to_join_again(join, text, false);
}

/* A server is silent while it loads a level too, so the connection is kept. */
static void watch_server(Join *join)
{
    enum { SECONDS_IN_PLAY = 4, SECONDS_IN_SIGNON = 12 };
    Transport *transport = join->transport;
    const Farewell farewell = client_take_farewell(join->session->client);
    const float silence = connections_server_silence(&transport->connections);
    const bool playing = client_phase(join->session->client) == CLIENT_IN_GAME;
    const bool is_silent = silence > (float)(playing ? SECONDS_IN_PLAY : SECONDS_IN_SIGNON);
    if (farewell.was_said && client_phase(join->session->client) == CLIENT_DISCONNECTED)
        tell_of_farewell(join, &farewell);
    else if (transport->connections.lost_server)
        tell_of_loss(join, "has lost this game", false);
    else if (is_silent && !join->has_told_of_silence)
        tell_of_loss(join, "has stopped answering", true);
    else if (!is_silent && join->has_told_of_silence)
        ui_withdraw_offer(join->session->ui);
    join->has_told_of_silence = is_silent;
    transport->connections.lost_server = false;
}

bool join_connect(Join *join, const JoinTarget *target)
{
    const Address server = target->address;
    Transport *transport = join->transport;
    Error error;
    Link *link = connections_connect(&transport->connections, transport_local_address(transport, server), server,
                                     identity_secret(join->session->identity), &error);
    if (!link) {
        session_load_failed(join->session, &error);
        return false;
    }
    join->target = *target;
    join->attempts++;
    join_password_aim(&join->password, server);
    text_copy(join->last_server, sizeof join->last_server, link->address);
    text_copy(join->new_recent, sizeof join->new_recent, target->name);
    log_info(transport_log(join->transport), "Connecting to %s", link->address);
    session_stop(join->session);
    client_connect(join->session->client, link);
    return true;
}

static void connect_to(Join *join, Address server, const char *name)
{
    JoinTarget target = {server};
    text_copy(target.name, sizeof target.name, name);
    join_connect(join, &target);
}

static void poll_lookup(Join *join)
{
    Address server;
    Error error;
    const LookupStatus status = lookup_poll(&join->pending.lookup, &server, &error);
    if (status == LOOKUP_FAILED)
        session_load_failed(join->session, &error);
    if (status != LOOKUP_FOUND)
        return;
    char host[ADDRESS_NAME_SIZE], name[ADDRESS_NAME_SIZE];
    uint16_t port;
    const bool has_name = address_split(join->pending.name, host, &port, &error) && !strchr(host, ':') &&
                          text_format(name, sizeof name, "%s:%d", host, server.port);
    connect_to(join, server, has_name ? name : address_text(server).text);
}

static void await_lookup(Join *join, CommandSource source)
{
    poll_lookup(join);
    join->pending.holds_script =
        join->pending.lookup && transport_time(join->transport) < join->pending.began_at + HOLD_SECONDS;
    if (join->pending.holds_script)
        console_insert(join->session->console, source, "wait; connect");
    else if (join->pending.lookup)
        log_info(transport_log(join->transport), "Looking up %s", join->pending.name);
}

static bool is_in_game(const Join *join)
{
    Address server;
    return server_active(join->session->server) || connections_to_server(&join->transport->connections, &server);
}

static void begin_joining(Join *join, const char *name, CommandSource source)
{
    Address server;
    Error error;
    lookup_cancel(&join->pending.lookup);
    join->pending.holds_script = false;
    if (server_browser_find(join->browser, name, &server)) {
        connect_to(join, server, address_text(server).text);
        return;
    }
    join->pending.lookup = transport_look_up(join->transport, name, join->transport->port, &error);
    if (!join->pending.lookup) {
        session_load_failed(join->session, &error);
        return;
    }
    text_copy(join->pending.name, sizeof join->pending.name, name);
    join->pending.began_at = transport_time(join->transport);
    join->pending.loads = join->session->loads;
    join->pending.was_in_game = is_in_game(join);
    await_lookup(join, source);
}

static void follow_lookup(Join *join)
{
    if (join->pending.loads == join->session->loads && (!join->pending.was_in_game || is_in_game(join))) {
        poll_lookup(join);
        return;
    }
    log_info(transport_log(join->transport), "No longer joining %s", join->pending.name);
    lookup_cancel(&join->pending.lookup);
}

static void remember_server(Join *join)
{
    Address server;
    if (client_phase(join->session->client) != CLIENT_IN_GAME ||
        !connections_to_server(&join->transport->connections, &server))
        return;
    server_browser_add_recent(join->browser, join->new_recent);
    join->new_recent[0] = '\0';
}

/* The other players of split screen follow one by one, each with a connection of their own. */
static void connect_later_players(Join *join)
{
    Transport *transport = join->transport;
    LocalPlayers *players = join->session->players;
    Address server;
    bool is_due = connections_to_server(&transport->connections, &server);
    for (LocalPlayer *player = NULL; local_players_next(players, &player);) {
        const bool connects = is_due && player->number > 0 && client_phase(player->client) == CLIENT_DISCONNECTED;
        is_due &= client_phase(player->client) == CLIENT_IN_GAME;
        if (!connects)
            continue;
        const PlayerSecret secret = local_players_secret(players, player->number);
        const Address local = transport_local_address(transport, join->target.address);
        Error error = {ERROR_UNSUPPORTED, "this server takes only one player from each address"};
        Link *link = client_server_takes_more(join->session->client)
                         ? connections_connect(&transport->connections, local, join->target.address, &secret, &error)
                         : NULL;
        if (link) {
            client_connect(player->client, link);
        } else {
            log_error(transport_log(transport), "Player %d: %s", player->number + 1, error.text);
            local_players_remove(players, player->number);
        }
    }
}

void join_update(Join *join)
{
    connect_later_players(join);
    if (join->pending.lookup && !join->pending.holds_script)
        follow_lookup(join);
    if (join->new_recent[0])
        remember_server(join);
    watch_server(join);
    join_password_update(&join->password);
}

void join_free(Join *join)
{
    lookup_cancel(&join->pending.lookup);
}

static void run_connect(void *owner, const Args *args)
{
    Join *join = owner;
    const char *name = args->count > 1 ? args->words[1] : join->last_server;
    if (!transport_permits(join->transport, args))
        return;
    if (join->session->dedicated)
        log_error(transport_log(join->transport), "connect: a dedicated server has no player");
    else if (args->count == 1 && join->pending.holds_script)
        await_lookup(join, args->source);
    else if (!name[0] || args->count > 2)
        log_error(transport_log(join->transport), "Usage: connect HOST[:PORT]");
    else
        begin_joining(join, name, args->source);
}

bool join_declare(Join *join, Console *console)
{
    static const CommandSpec commands[] = {
        {"connect", run_connect, "[HOST[:PORT]]: join a server, or the last one again", COMMAND_NOT_FROM_SERVER},
    };
    join->password = (JoinPassword){&join->transport->connections, join->session};
    return command_declare(console, commands, COUNT_OF(commands), join) &&
           join_password_declare(&join->password, console);
}
