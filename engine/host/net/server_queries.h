/* Answers those who write to a server's port: players who want to join, server browsers, and `rcon`. */
#pragma once

#include "engine/host/host.h"
#include "engine/net/connections.h"

enum { RECEPTION_ALLOWANCES = 256 };

/* Starts zeroed. */
typedef struct {
    const char *password; /* cvar */
    Challenger challenger;
    PasswordKey key;
    Writer packet, command, printed;
    /* Callers' hosts are hashed into these. Each request moves its time on, and one far ahead of the clock gets no
     * answer. That slows the guessing of passwords, and keeps the server from flooding a forged address. */
    double busy_until[RECEPTION_ALLOWANCES];
} Reception;

bool reception_declare(Host *host);
void reception_free(Reception *reception);
void reception_answer(Host *host, Request *request);
