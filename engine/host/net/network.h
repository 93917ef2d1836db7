/* The parts of the host that use UDP, started and run together. No socket is open until one of them needs it. */
#pragma once

#include "engine/host/host.h"
#include "engine/host/mount.h"
#include "engine/host/net/ban_commands.h"
#include "engine/host/net/join_server.h"
#include "engine/host/net/listen_port.h"
#include "engine/host/net/listing.h"
#include "engine/host/net/port_forward.h"
#include "engine/host/net/rcon.h"
#include "engine/host/net/request_handler.h"

/* Starts zeroed. */
typedef struct {
    Transport transport;
    ListenPort port;
    PortForward forward;
    RequestHandler requests;
    ServerBrowser browser;
    Listing listing;
    Join join;
    Rcon rcon;
    Bans bans;
} Network;

/* Reads the flags, and declares the commands. */
bool network_start(Network *network, const HostSetup *setup, Session *session, const Mount *mount, Output *output,
                   Error *error);
/* Call it after the server and the client have gone. */
void network_free(Network *network);
/* Reads what has come, and answers it. Call it once a frame, before the ticks. */
void network_update(Network *network);
