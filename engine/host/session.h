/* The local game: starts and ends it, and keeps its server and the clients in step. */
#pragma once

#include "engine/client/client.h"
#include "engine/host/net/identity.h"
#include "engine/host/split/local_players.h"
#include "engine/host/timestep.h"
#include "engine/server/server.h"
#include "engine/ui/ui.h"

typedef struct Screen Screen;

typedef struct {
    Console *console;
    Server *server;
    Client *client; /* the first player's */
    LocalPlayers *players;
    Ui *ui;
    Screen *screen;
    Timestep *timestep;
    Identity *identity;
    Clock clock;
    Log log;
    bool dedicated;

    bool loading;
    unsigned loads; /* counts the local levels that have been entered */
} Session;

/* Shows the loading plaque, before a slow load. End with session_enter, or with session_load_failed. */
void session_begin_load(Session *session);
/* Brings the client into the level that the server has just started, before the next frame is drawn.
 * `attach` makes a new connection, for a server that has dropped its clients. */
void session_enter(Session *session, bool attach);
/* Reports the error. The game that was running goes on. */
void session_load_failed(Session *session, const Error *error);

/* Brings the players of split screen who have just joined into the local game. A game for one becomes co-op. */
void session_admit_players(Session *session);
/* Whether the menu stops time, as it does while all the players are in this window, and whether time is stopped. */
bool session_can_freeze(const Session *session);
bool session_is_frozen(const Session *session);

/* Runs the server's ticks that `seconds` of game time completes. */
void session_run_server(Session *session, double seconds);
/* In their place, takes the server and the clients back to a moment of their history, which is `ticks` of the
 * clients' clocks. `goes_on` says that an earlier one will follow. */
void session_rewind(Session *session, uint32_t moment, int ticks, bool goes_on);
/* Lets the clients read what was sent, and acts on what happened to them. False after a fault in that. */
bool session_run_client(Session *session, double seconds);

/* Ends the game or the demo. */
void session_stop(Session *session);
