/* Joining a remote server with `connect`, and offering to join again when that server is lost. */
#pragma once

#include "engine/host/net/server_browser.h"
#include "engine/host/session.h"

typedef struct {
    Transport *transport;
    const ServerBrowser *browser;
    Session *session;

    char last_server[ADDRESS_NAME_SIZE];
    bool has_told_of_silence;
} Join;

bool join_declare(Join *join, Console *console);
/* Tells the player when the server has fallen silent, or has restarted without them. */
void join_update(Join *join);
