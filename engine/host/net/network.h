/* Games over UDP: `connect`, and the port of a server with more than one slot. No socket is open at any other time. */
#pragma once

#include "engine/console/command.h"
#include "engine/host/host.h"
#include "engine/host/net/identity.h"
#include "engine/host/net/rcon.h"
#include "engine/host/net/server_browser.h"
#include "engine/host/net/server_queries.h"

/* Starts zeroed. */
typedef struct {
    Connections connections;
    ServerQueries server_queries;
    ServerBrowser server_browser;
    Rcon rcon;
    Identity identity;

    bool enabled; /* there are sockets, and no -nolan */
    bool has_ip;
    Address ip; /* from -ip */
    uint16_t port;
    bool closed_by_player; /* `listen 0` */
    bool port_failed;      /* not to be tried again until something changes */
    char last_server[ADDRESS_NAME_SIZE];
    bool has_told_of_silence;
} Network;

/* Reads the flags, and declares the commands. Call it once the server and the client exist. */
bool network_start(Host *host, Error *error);
/* Call it after the server and the client have gone. */
void network_free(Network *network);

/* Opens or closes the port to suit the server, and reads what has come. Call it once a frame, before the ticks. */
void network_update(Host *host);

/* Who the host's own player is, in a game that others can join. */
PlayerId network_own_player(Host *host);

/* For commands that reach the network. False, with a message, if it is off, or if a game or a server ran `args`. */
bool network_permits(Host *host, const Args *args);
/* HOST[:PORT] as an address, in the family of -ip if that was given. */
bool network_resolve(const Network *network, const char *text, Address *address, Error *error);
/* What a socket that talks to `peer` should be bound to. */
Address network_local_address(const Network *network, Address peer);
