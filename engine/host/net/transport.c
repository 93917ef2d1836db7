#include "engine/host/net/transport.h"

#include "engine/console/cvar.h"

#include <inttypes.h>

/* This waits for the answer, so it is only for start-up. */
static bool find_own_address(Transport *transport, const char *name, Error *error)
{
    const Sockets *sockets = &transport->connections.sockets;
    for (AddressFamily family = ADDRESS_IPV4; family < ADDRESS_FAMILIES; family++)
        if (sockets->resolve(sockets->user, name, family, &transport->ip))
            return true;
    return error_set(error, ERROR_MISSING, "%s: no such host", name);
}

Lookup *transport_look_up(const Transport *transport, const char *text, uint16_t default_port, Error *error)
{
    return lookup_start(&transport->connections.sockets, text, default_port,
                        transport->has_ip ? &transport->ip.family : NULL, error);
}

Address transport_local_address(const Transport *transport, Address peer)
{
    if (transport->has_ip)
        return transport->ip;
    return address_is_loopback(peer) ? address_loopback(peer.family, 0) : (Address){peer.family};
}

bool transport_permits(const Transport *transport, const Args *args)
{
    if (!command_is_players(args->source))
        log_warning(transport_log(transport), "only the player may run \"%s\"", args->words[0]);
    else if (!transport->enabled)
        log_error(transport_log(transport), "%s: the network is off", args->words[0]);
    return transport->enabled && command_is_players(args->source);
}

static void run_stats(void *owner, const Args *args)
{
    const Transport *transport = owner;
    const ChannelStats *stats = &transport->connections.stats;
    log_info(transport_log(transport),
             "sent      %" PRIu64 " packets, %" PRIu64 " bytes\nreceived  %" PRIu64 " packets, %" PRIu64 " bytes\n"
             "resent    %" PRIu64 "\nrepeated  %" PRIu64 "\nlost      %" PRIu64,
             stats->packets_sent, stats->bytes_sent, stats->packets_received, stats->bytes_received, stats->resent,
             stats->repeated, stats->lost);
}

static const CommandSpec commands[] = {
    {"net_stats", run_stats, "Count the packets that were sent, received and lost"},
};

static const CvarSpec cvars[] = {
    {"net_connecttimeout", "10", "Seconds to wait for a server's first answer, or a new player's",
     CVAR_FIELD(Transport, connections.connect_timeout), CVAR_PLAYER_ONLY, 1, 600},
    {"net_messagetimeout", "300", "Seconds of silence that end a connection",
     CVAR_FIELD(Transport, connections.message_timeout), CVAR_PLAYER_ONLY, 5, 86400},
};

bool transport_start(Transport *transport, Console *console, const CommandLine *arguments, Error *error)
{
    if (!cvar_declare(console, cvars, COUNT_OF(cvars), transport) ||
        !command_declare(console, commands, COUNT_OF(commands), transport))
        return error_out_of_memory(error);
    transport->enabled = transport->connections.sockets.open && !command_line_has(arguments, "-nolan") &&
                         !command_line_has(arguments, "-noudp");
    transport->port = NET_DEFAULT_PORT;
    const char *port = command_line_value(arguments, "-port"), *ip = command_line_value(arguments, "-ip");
    if (command_line_has(arguments, "-port") && !address_parse_port(port ? port : "", &transport->port, error))
        return error_in(error, "-port");
    if (transport->enabled && command_line_has(arguments, "-ip")) {
        if (!ip)
            return error_set(error, ERROR_FORMAT, "-ip needs one of this machine's addresses");
        if (!find_own_address(transport, ip, error))
            return error_in(error, "-ip");
        transport->has_ip = true;
    }
    return true;
}
