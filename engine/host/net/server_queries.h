/* Answers those who write to a server's port: players who want to join, server browsers, and `rcon`. */
#pragma once

#include "engine/host/host.h"
#include "engine/net/connections.h"

enum { SERVER_QUERIES_ALLOWANCES = 256 };

/* Starts zeroed. */
typedef struct {
    const char *password; /* cvar */
    Challenger challenger;
    PasswordKey key;
    Writer packet, command, printed;
    /* Callers' hosts are hashed into these. Each request moves its time on, and one far ahead of the clock gets no
     * answer. That slows the guessing of passwords, and keeps the server from flooding a forged address. */
    double busy_until[SERVER_QUERIES_ALLOWANCES];
} ServerQueries;

bool server_queries_declare(Host *host);
void server_queries_free(ServerQueries *server_queries);
void server_queries_answer(Host *host, Request *request);
