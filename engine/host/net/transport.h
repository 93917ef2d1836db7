/* The program's use of UDP: its connections, its own address and port, and whether the network is on at all. */
#pragma once

#include "engine/console/command.h"
#include "engine/console/command_line.h"
#include "engine/net/connections.h"
#include "engine/net/lookup.h"

typedef struct {
    Connections connections; /* holds the sockets, the clock and the log */
    bool enabled;            /* there are sockets, and no -nolan */
    bool has_ip;
    Address ip; /* from -ip */
    uint16_t port;
} Transport;

/* Reads -nolan, -port and -ip, and declares the cvars and commands. Fill in `connections` first. */
bool transport_start(Transport *transport, Console *console, const CommandLine *arguments, Error *error);

/* For commands that reach the network. False, with a message, if it is off, or if a game or a server ran `args`. */
bool transport_permits(const Transport *transport, const Args *args);
/* Starts to look up HOST[:PORT], in the family of -ip if that was given. */
Lookup *transport_look_up(const Transport *transport, const char *text, uint16_t default_port, Error *error);
/* What a socket that talks to `peer` should be bound to. */
Address transport_local_address(const Transport *transport, Address peer);

static inline const Log *transport_log(const Transport *transport)
{
    return &transport->connections.log;
}

static inline double transport_time(const Transport *transport)
{
    return clock_seconds(&transport->connections.clock);
}
