/* The Client struct, which is private to engine/client, and the functions that start and end games and demos. */
#pragma once

#include "engine/client/demo/clip.h"
#include "engine/client/demo/playback.h"
#include "engine/client/demo/recorder.h"
#include "engine/client/input/controls.h"
#include "engine/client/parse/parse.h"
#include "engine/client/rewind/client_history.h"
#include "engine/client/viewer/viewer_commands.h"

/* The `startdemos` loop, which plays while no game is running. */
typedef struct {
    Writer names; /* each with its NUL */
    size_t next;  /* an offset into them */
    bool running;
    bool enabled; /* cvar */
} DemoLoop;

struct Client {
    ClientServices services;
    Game game;
    ServerLink server;
    StringCommands string_commands;
    Parser parser;
    Controls controls;
    SentMoves sent;
    Playback playback;
    Recorder recorder;
    Clip clip;
    ClientHistory history;
    DemoLoop loop;
    ViewerCommands viewer_commands;
    bool predict;     /* cvar */
    int show_net;     /* cvar */
    float aim_assist; /* cvar */
    bool has_music;   /* a track has been named, and not since stopped */
    bool caught_up;   /* client_catch_up has run since client_advance */
};

/* The commands that start and end games and demos. */
bool connection_declare(Client *client);
/* The next move, which uses up the taps and the mouse motion that `controls` holds. */
MoveCommand connection_take_move(const Client *client, Controls *controls);
/* Parses and records a packet as if the server had sent it. */
bool connection_take_own_packet(Client *client, Bytes packet, Error *error);
/* Ends the game or the demo, and tells the host. The loop of demos is left as it is. */
void connection_leave(Client *client);
/* Ends the demo that is being recorded, if it holds anything yet. */
void connection_stop_recording(Client *client);
/* Starts the loop's next demo. If none will open, the loop stops. */
void connection_play_next(Client *client);
