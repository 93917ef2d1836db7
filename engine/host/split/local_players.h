/* The one to four people who play in this window. Each has a client, a status bar and controller settings. Those of the
 * later players are made when they first join, and kept until the program ends. */
#pragma once

#include "engine/client/client.h"
#include "engine/host/input/controllers.h"
#include "engine/host/net/identity.h"
#include "engine/host/split/recent_prints.h"
#include "engine/hud/hud.h"
#include "engine/server/server.h"

typedef struct LocalPlayers LocalPlayers;

typedef struct {
    LocalPlayers *players;
    int number;
    Client *client;
    Hud *hud;
    Pad pad;
    ClientInput input;   /* of this frame */
    ClientEvents events; /* since the controller last rumbled */
    RecentPrints prints; /* of a later player; the first has the console's */
    bool is_visited;     /* by local_players_next */
} LocalPlayer;

struct LocalPlayers {
    ClientServices services; /* the first player's */
    Server *server;
    Identity *identity;
    Controllers *controllers;

    unsigned playing; /* a bit for each */
    LocalPlayer all[MAX_LOCAL_PLAYERS];
    HudFlavour flavour;
    bool side_by_side; /* cvar */
};

/* Takes the first player's parts, which stay the caller's, and declares the commands. */
bool local_players_start(LocalPlayers *players, Client *client, Hud *hud);
void local_players_free(LocalPlayers *players);
void local_players_set_flavour(LocalPlayers *players, HudFlavour flavour);

int local_players_count(const LocalPlayers *players);
/* Steps through those who play, with each selected in the console. Never leave the loop early:
 * `for (LocalPlayer *player = NULL; local_players_next(players, &player);)`. */
bool local_players_next(LocalPlayers *players, LocalPlayer **player);

/* The player enters the game in a later step of the frame, or when there is one. */
void local_players_add(LocalPlayers *players, int number);
void local_players_remove(LocalPlayers *players, int number);
/* Adds the first who are missing, or removes the last. */
void local_players_set_count(LocalPlayers *players, int count);
/* Adds those whom a loaded game keeps a body for, and whose controllers are here. */
void local_players_recall(LocalPlayers *players);
/* Takes the later players out of the game. They stay for the next one. */
void local_players_disconnect(LocalPlayers *players);

/* By which servers and saves know the player. */
PlayerSecret local_players_secret(const LocalPlayers *players, int number);
