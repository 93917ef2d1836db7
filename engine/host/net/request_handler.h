/* Answers the control packets that reach a server's port: requests to join, browsers' queries, and `rcon`. */
#pragma once

#include "engine/host/net/ban_list.h"
#include "engine/host/net/transport.h"
#include "engine/host/output.h"
#include "engine/server/server.h"

enum { REQUEST_HANDLER_ALLOWANCES = 256 };

typedef struct {
    Transport *transport;
    Server *server;
    Console *console;
    Output *output; /* what an rcon command prints is copied from here */
    uint64_t seed;
    bool dedicated;
    BanList *bans;

    const char *password, *join_password; /* cvars */
    Challenger challenger;
    PasswordKey key, join_key;
    Writer packet, command, printed;
    /* Callers' hosts are hashed into these. Each request moves its time on, and one far ahead of the clock gets no
     * answer. That slows the guessing of passwords, and keeps the server from flooding a forged address. */
    double busy_until[REQUEST_HANDLER_ALLOWANCES];
} RequestHandler;

bool request_handler_declare(RequestHandler *handler);
void request_handler_free(RequestHandler *handler);
void request_handler_answer(RequestHandler *handler, Request *request);
