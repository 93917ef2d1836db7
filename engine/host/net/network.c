#include "engine/host/net/network.h"

#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/cvar.h"
#include "engine/host/parts.h"
#include "engine/host/session.h"
#include "engine/ui/ui.h"

#include <inttypes.h>

enum { DEFAULT_SLOTS = 8 };

static bool find_host(const Network *network, const char *name, Address *address, Error *error)
{
    const Sockets *sockets = &network->connections.sockets;
    for (AddressFamily family = ADDRESS_IPV4; family < ADDRESS_FAMILIES; family++)
        if ((!network->has_ip || family == network->ip.family) &&
            sockets->resolve(sockets->user, name, family, address))
            return true;
    return error_set(error, ERROR_MISSING, "%s: no such host%s", name,
                     network->has_ip ? " in the version of IP that -ip uses" : "");
}

bool network_resolve(const Network *network, const char *text, Address *address, Error *error)
{
    char name[ADDRESS_NAME_SIZE];
    uint16_t port = network->port;
    if (!address_split(text, name, &port, error) || !find_host(network, name, address, error))
        return false;
    address->port = port;
    return true;
}

Address network_local_address(const Network *network, Address peer)
{
    if (network->has_ip)
        return network->ip;
    return address_is_loopback(peer) ? address_loopback(peer.family, 0) : (Address){peer.family};
}

bool network_permits(Host *host, const Args *args)
{
    if (!command_is_players(args->source))
        log_warning(&host->log, "only the player may run \"%s\"", args->words[0]);
    else if (!host->network.enabled)
        log_error(&host->log, "%s: the network is off", args->words[0]);
    return host->network.enabled && command_is_players(args->source);
}

static void open_port(Host *host)
{
    Network *network = &host->network;
    for (AddressFamily family = ADDRESS_IPV4; family < ADDRESS_FAMILIES && !network->port_failed; family++) {
        Address local = network->has_ip ? network->ip : (Address){family};
        local.port = network->port;
        Error error;
        if (local.family != family)
            continue;
        if (connections_listen(&network->connections, local, &error)) {
            log_info(&host->log, "Listening on %s", address_text(local).text);
        } else if (connections_are_listening(&network->connections)) {
            log_line(&host->log, error.kind == ERROR_UNSUPPORTED ? LOG_DEBUG : LOG_WARNING, "%s", error.text);
        } else {
            log_error(&host->log, "%s", error.text);
            network->port_failed = network->has_ip || family == ADDRESS_IPV6 || error.kind != ERROR_UNSUPPORTED;
        }
    }
}

static bool wants_players(const Host *host)
{
    return host->network.enabled && !host->network.closed_by_player &&
           (host->setup.dedicated || server_max_clients(host->server) > 1);
}

static void offer_to_join_again(Host *host, const char *what_happened, const char *no)
{
    char text[ADDRESS_NAME_SIZE + 64];
    text_format(text, sizeof text, "The server at %s %s.", host->network.last_server, what_happened);
    log_info(&host->log, "%s Type \"connect\" to join again.", text);
    ui_offer(host->ui, &(UiOffer){text, "Join again", no, "connect", ""});
}

/* A server is silent while it loads a level too, so the connection is kept. */
static void watch_server(Host *host)
{
    enum { SECONDS_IN_PLAY = 4, SECONDS_IN_SIGNON = 12 };
    Network *network = &host->network;
    const float silence = connections_server_silence(&network->connections);
    const bool playing = client_phase(host->client) == CLIENT_IN_GAME;
    const bool is_silent = silence > (float)(playing ? SECONDS_IN_PLAY : SECONDS_IN_SIGNON);
    if (network->connections.lost_server)
        offer_to_join_again(host, "has lost this game", "Leave");
    else if (is_silent && !network->has_told_of_silence)
        offer_to_join_again(host, "has stopped answering", "Wait");
    else if (!is_silent && network->has_told_of_silence)
        ui_withdraw_offer(host->ui);
    network->has_told_of_silence = is_silent;
    network->connections.lost_server = false;
}

void network_update(Host *host)
{
    Network *network = &host->network;
    Connections *connections = &network->connections;
    const bool welcoming = wants_players(host) && server_active(host->server);
    network->port_failed &= welcoming;
    if (welcoming && !network->port_failed && !connections_are_listening(connections))
        open_port(host);
    else if (!welcoming && !connections_have_clients(connections))
        connections_stop_listening(connections);

    connections_update(connections);
    for (Request request; connections_next_request(connections, &request);)
        if (welcoming)
            server_queries_answer(host, &request);
    server_browser_update(host);
    rcon_update(host);
    watch_server(host);
}

static const PlayerSecret *own_secret(Host *host)
{
    return identity_secret(&host->network.identity, host->user_root, &host->log);
}

PlayerId network_own_player(Host *host)
{
    return proof_player_id(own_secret(host));
}

static void connect_to(Host *host, const char *name)
{
    Network *network = &host->network;
    Address server;
    Error error;
    Link *link = NULL;
    if (server_browser_find(&network->server_browser, name, &server) || network_resolve(network, name, &server, &error))
        link = connections_connect(&network->connections, network_local_address(network, server), server,
                                   own_secret(host), &error);
    if (!link) {
        session_load_failed(host, &error);
        return;
    }
    text_copy(network->last_server, sizeof network->last_server, link->address);
    log_info(&host->log, "Connecting to %s", link->address);
    session_stop(host);
    client_connect(host->client, link);
}

static void run_connect(void *owner, const Args *args)
{
    Host *host = owner;
    const char *name = args->count > 1 ? args->words[1] : host->network.last_server;
    if (!network_permits(host, args))
        return;
    if (host->setup.dedicated)
        log_error(&host->log, "connect: a dedicated server has no player");
    else if (!name[0] || args->count > 2)
        log_error(&host->log, "Usage: connect HOST[:PORT]");
    else
        connect_to(host, name);
}

static void set_slots(Host *host, int slots)
{
    char line[32];
    text_format(line, sizeof line, "maxplayers %d", slots);
    console_run(host->console, SOURCE_PLAYER, line);
}

static void run_listen(void *owner, const Args *args)
{
    Host *host = owner;
    Network *network = &host->network;
    if (args->count == 1) {
        log_info(&host->log, "\"listen\" is \"%d\"", wants_players(host));
        return;
    }
    const bool on = text_to_int(args->words[1]) != 0;
    if ((on || network->enabled) && !network_permits(host, args))
        return;
    network->closed_by_player = !on;
    network->port_failed = false;
    if (on && !wants_players(host))
        log_info(&host->log, "The port opens with a game whose maxplayers is above 1");
}

static void run_port(void *owner, const Args *args)
{
    Host *host = owner;
    Network *network = &host->network;
    uint16_t port;
    Error error;
    if (args->count == 1) {
        log_info(&host->log, "\"port\" is \"%d\"", network->port);
    } else if (!address_parse_port(args->words[1], &port, &error)) {
        log_error(&host->log, "%s", error.text);
    } else if (port != network->port && network_permits(host, args)) {
        network->port = port;
        network->port_failed = false;
        connections_stop_listening(&network->connections);
    }
}

static void run_stats(void *owner, const Args *args)
{
    Host *host = owner;
    const ChannelStats *stats = &host->network.connections.stats;
    log_info(&host->log,
             "sent      %" PRIu64 " packets, %" PRIu64 " bytes\nreceived  %" PRIu64 " packets, %" PRIu64 " bytes\n"
             "resent    %" PRIu64 "\nrepeated  %" PRIu64 "\nlost      %" PRIu64,
             stats->packets_sent, stats->bytes_sent, stats->packets_received, stats->bytes_received, stats->resent,
             stats->repeated, stats->lost);
}

static void run_kick(void *owner, const Args *args)
{
    Host *host = owner;
    if (!server_operate(host->server, args))
        log_error(&host->log, "kick: no server is running here");
}

static const CommandSpec commands[] = {
    {"connect", run_connect, "[HOST[:PORT]]: join a server, or the last one again", COMMAND_NOT_FROM_SERVER},
    {"listen", run_listen, "[0|1]: whether new players may join a game with more than one slot",
     COMMAND_NOT_FROM_SERVER},
    {"port", run_port, "[NUMBER]: the UDP port to host on, and to join where no other is named",
     COMMAND_NOT_FROM_SERVER},
    {"net_stats", run_stats, "Count the packets that were sent, received and lost"},
    {"kick", run_kick, "NAME [REASON], or # SLOT [REASON]: drop a player from your server", COMMAND_NOT_FROM_SERVER},
};

static const CvarSpec cvars[] = {
    {"net_connecttimeout", "10", "Seconds to wait for a server's first answer, or a new player's",
     CVAR_FIELD(Host, network.connections.connect_timeout), CVAR_PLAYER_ONLY, 1, 600},
    {"net_messagetimeout", "300", "Seconds of silence that end a connection",
     CVAR_FIELD(Host, network.connections.message_timeout), CVAR_PLAYER_ONLY, 5, 86400},
};

static bool read_flags(Host *host, Error *error)
{
    Network *network = &host->network;
    const CommandLine *arguments = &host->setup.arguments;
    network->enabled =
        host->setup.sockets.open && !command_line_has(arguments, "-nolan") && !command_line_has(arguments, "-noudp");
    network->port = NET_DEFAULT_PORT;
    const char *port = command_line_value(arguments, "-port"), *ip = command_line_value(arguments, "-ip");
    if (command_line_has(arguments, "-port") && !address_parse_port(port ? port : "", &network->port, error))
        return error_in(error, "-port");
    if (network->enabled && command_line_has(arguments, "-ip")) {
        if (!ip)
            return error_set(error, ERROR_FORMAT, "-ip needs one of this machine's addresses");
        if (!find_host(network, ip, &network->ip, error))
            return error_in(error, "-ip");
        network->has_ip = true;
    }
    if (host->setup.dedicated || command_line_has(arguments, "-listen"))
        set_slots(host,
                  command_line_int(arguments, "-dedicated", command_line_int(arguments, "-listen", DEFAULT_SLOTS)));
    return true;
}

bool network_start(Host *host, Error *error)
{
    host->network.connections = (Connections){host->setup.sockets, host->setup.clock, host->log};
    if (!cvar_declare(host->console, cvars, COUNT_OF(cvars), host) ||
        !command_declare(host->console, commands, COUNT_OF(commands), host) || !server_queries_declare(host) ||
        !server_browser_declare(host) || !rcon_declare(host))
        return error_out_of_memory(error);
    return read_flags(host, error);
}

void network_free(Network *network)
{
    server_browser_free(&network->server_browser, &network->connections.sockets);
    rcon_free(&network->rcon, &network->connections.sockets);
    identity_free(&network->identity);
    server_queries_free(&network->server_queries);
    connections_free(&network->connections);
}
