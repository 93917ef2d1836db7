#include "engine/host/net/join_server.h"

#include "engine/base/text.h"

static void offer_to_join_again(Join *join, const char *what_happened, const char *no)
{
    char text[ADDRESS_NAME_SIZE + 64];
    text_format(text, sizeof text, "The server at %s %s.", join->last_server, what_happened);
    log_info(transport_log(join->transport), "%s Type \"connect\" to join again.", text);
    ui_offer(join->session->ui, &(UiOffer){text, "Join again", no, "connect", ""});
}

/* A server is silent while it loads a level too, so the connection is kept. */
void join_update(Join *join)
{
    enum { SECONDS_IN_PLAY = 4, SECONDS_IN_SIGNON = 12 };
    Transport *transport = join->transport;
    const float silence = connections_server_silence(&transport->connections);
    const bool playing = client_phase(join->session->client) == CLIENT_IN_GAME;
    const bool is_silent = silence > (float)(playing ? SECONDS_IN_PLAY : SECONDS_IN_SIGNON);
    if (transport->connections.lost_server)
        offer_to_join_again(join, "has lost this game", "Leave");
    else if (is_silent && !join->has_told_of_silence)
        offer_to_join_again(join, "has stopped answering", "Wait");
    else if (!is_silent && join->has_told_of_silence)
        ui_withdraw_offer(join->session->ui);
    join->has_told_of_silence = is_silent;
    transport->connections.lost_server = false;
}

static void connect_to(Join *join, const char *name)
{
    Transport *transport = join->transport;
    Address server;
    Error error;
    Link *link = NULL;
    if (server_browser_find(join->browser, name, &server) || transport_resolve(transport, name, &server, &error))
        link = connections_connect(&transport->connections, transport_local_address(transport, server), server,
                                   identity_secret(join->session->identity), &error);
    if (!link) {
        session_load_failed(join->session, &error);
        return;
    }
    text_copy(join->last_server, sizeof join->last_server, link->address);
    log_info(transport_log(join->transport), "Connecting to %s", link->address);
    session_stop(join->session);
    client_connect(join->session->client, link);
}

static void run_connect(void *owner, const Args *args)
{
    Join *join = owner;
    const char *name = args->count > 1 ? args->words[1] : join->last_server;
    if (!transport_permits(join->transport, args))
        return;
    if (join->session->dedicated)
        log_error(transport_log(join->transport), "connect: a dedicated server has no player");
    else if (!name[0] || args->count > 2)
        log_error(transport_log(join->transport), "Usage: connect HOST[:PORT]");
    else
        connect_to(join, name);
}

bool join_declare(Join *join, Console *console)
{
    static const CommandSpec commands[] = {
        {"connect", run_connect, "[HOST[:PORT]]: join a server, or the last one again", COMMAND_NOT_FROM_SERVER},
    };
    return command_declare(console, commands, COUNT_OF(commands), join);
}
