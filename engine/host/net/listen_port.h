/* The port that players join on. It is open only while a game with more than one slot runs here. */
#pragma once

#include "engine/host/net/transport.h"
#include "engine/server/server.h"

typedef struct {
    Transport *transport;
    Server *server;
    bool dedicated;

    bool closed_by_player; /* `listen 0` */
    bool failed;           /* it could not be opened, and is not tried again until something changes */
} ListenPort;

/* Declares `listen`, `port` and `kick`. */
bool listen_port_declare(ListenPort *port, Console *console);
/* Opens or closes the port to suit the server, and returns whether new players are welcome. */
bool listen_port_update(ListenPort *port);
