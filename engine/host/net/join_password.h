/* The password that a player gives to a server, and the asking for it when a server has refused them. */
#pragma once

#include "engine/host/session.h"
#include "engine/net/connections.h"

/* Set the first two members, and zero the rest. */
typedef struct {
    Connections *connections;
    Session *session;

    const char *text; /* cvar */
    bool has_server;  /* one has been dialled since the text was set */
    Address server;
    PasswordRefusal refusal; /* from the frame before */
} JoinPassword;

bool join_password_declare(JoinPassword *password, Console *console);
/* Call it before dialling. A server that sees a proof can try guesses at it, so the password is kept only for the first
 * one that is dialled after it is set. */
void join_password_aim(JoinPassword *password, Address server);
void join_password_update(JoinPassword *password);
