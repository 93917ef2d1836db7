/* The local game: starts and ends it, and keeps its server and the client in step. */
#pragma once

#include "engine/client/client.h"
#include "engine/host/net/identity.h"
#include "engine/host/timestep.h"
#include "engine/server/server.h"
#include "engine/ui/ui.h"

typedef struct Screen Screen;

typedef struct {
    Console *console;
    Server *server;
    Client *client;
    Ui *ui;
    Screen *screen;
    Timestep *timestep;
    Identity *identity;
    Clock clock;
    Log log;
    bool dedicated;

    bool loading;
    unsigned loads;      /* counts the local levels that have been entered */
    ClientEvents events; /* since the caller last cleared them */
} Session;

/* Shows the loading plaque, before a slow load. End with session_enter, or with session_load_failed. */
void session_begin_load(Session *session);
/* Brings the client into the level that the server has just started, before the next frame is drawn.
 * `attach` makes a new connection, for a server that has dropped its clients. */
void session_enter(Session *session, bool attach);
/* Reports the error. The game that was running goes on. */
void session_load_failed(Session *session, const Error *error);

/* Runs the server's ticks that `seconds` of game time completes. */
void session_run_server(Session *session, double seconds);
/* Lets the client read what was sent, and acts on what happened to it. */
void session_run_client(Session *session, double seconds);

/* Ends the game or the demo. */
void session_stop(Session *session);
