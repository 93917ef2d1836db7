#include "engine/host/net/listen_port.h"

#include "engine/base/text.h"

static void open_port(ListenPort *port)
{
    Transport *transport = port->transport;
    for (AddressFamily family = ADDRESS_IPV4; family < ADDRESS_FAMILIES && !port->failed; family++) {
        Address local = transport->has_ip ? transport->ip : (Address){family};
        local.port = transport->port;
        Error error;
        if (local.family != family)
            continue;
        if (connections_listen(&transport->connections, local, &error)) {
            log_info(transport_log(transport), "Listening on %s", address_text(local).text);
        } else if (connections_are_listening(&transport->connections)) {
            log_line(transport_log(transport), error.kind == ERROR_UNSUPPORTED ? LOG_DEBUG : LOG_WARNING, "%s",
                     error.text);
        } else {
            log_error(transport_log(transport), "%s", error.text);
            port->failed = transport->has_ip || family == ADDRESS_IPV6 || error.kind != ERROR_UNSUPPORTED;
        }
    }
}

static bool wants_players(const ListenPort *port)
{
    return port->transport->enabled && !port->closed_by_player && (port->dedicated || server_is_public(port->server));
}

static void run_listen(void *owner, const Args *args)
{
    ListenPort *port = owner;
    Transport *transport = port->transport;
    if (args->count == 1) {
        log_info(transport_log(transport), "\"listen\" is \"%d\"", wants_players(port));
        return;
    }
    const bool on = text_to_int(args->words[1]) != 0;
    if ((on || transport->enabled) && !transport_permits(transport, args))
        return;
    port->closed_by_player = !on;
    if (on)
        server_make_public(port->server);
    port->failed = false;
    if (on && !wants_players(port))
        log_info(transport_log(transport), "The port opens with a game whose maxplayers is above 1");
}

static void run_port(void *owner, const Args *args)
{
    ListenPort *port = owner;
    Transport *transport = port->transport;
    uint16_t number;
    Error error;
    if (args->count == 1) {
        log_info(transport_log(transport), "\"port\" is \"%d\"", transport->port);
    } else if (!address_parse_port(args->words[1], &number, &error)) {
        log_error(transport_log(transport), "%s", error.text);
    } else if (number != transport->port && transport_permits(transport, args)) {
        transport->port = number;
        port->failed = false;
        connections_stop_listening(&transport->connections);
    }
}

static void run_kick(void *owner, const Args *args)
{
    ListenPort *port = owner;
    if (!server_operate(port->server, args))
        log_error(transport_log(port->transport), "kick: no server is running here");
}

bool listen_port_update(ListenPort *port)
{
    Connections *connections = &port->transport->connections;
    const bool welcoming = wants_players(port) && server_active(port->server);
    port->failed &= welcoming;
    if (welcoming && !port->failed && !connections_are_listening(connections))
        open_port(port);
    else if (!welcoming && !connections_have_clients(connections))
        connections_stop_listening(connections);
    return welcoming;
}

static const CommandSpec commands[] = {
    {"listen", run_listen, "[0|1]: whether new players may join a game with more than one slot",
     COMMAND_NOT_FROM_SERVER},
    {"port", run_port, "[NUMBER]: the UDP port to host on, and to join where no other is named",
     COMMAND_NOT_FROM_SERVER},
    {"kick", run_kick, "NAME [REASON], or # SLOT [REASON]: drop a player from your server", COMMAND_NOT_FROM_SERVER},
};

bool listen_port_declare(ListenPort *port, Console *console)
{
    return command_declare(console, commands, COUNT_OF(commands), port);
}
