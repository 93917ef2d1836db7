/* A real client on a real server, with 150 ms between a move and its answer. Any failure fails the test. */
#pragma once

#include "engine/client/connection.h"
#include "tests/client/predict/slow_link.h"
#include "tests/server/server_fixture.h"

enum { FAR_MOST_MOVES = 4096 };

typedef struct {
    Rig *rig;
    Console *console;
    Client *client;
    SlowNetwork network;
    double frame_seconds, next_tick, tick_seconds;

    /* By a move's number: where the client first expected it to end. */
    Vec3 guesses[FAR_MOST_MOVES];
    bool guessed[FAR_MOST_MOVES];
    /* Since the last far_watch. */
    float worst_guess, longest_stride;
    int compared;
} FarGame;

int far_set_up(void **state, RigData data);
int far_tear_down(void **state);

/* Starts a game in the rig's yard, where the player stands at 0 -512, facing east. */
void far_join(FarGame *game, const char *entities);
/* Starts the measurements afresh. */
void far_watch(FarGame *game);
void far_run_frame(FarGame *game);
/* Types a line, and runs frames. */
void far_play(FarGame *game, const char *line, double seconds);
/* Five seconds of running, strafing, turning and jumping on open floor, which end at rest. */
void far_run_about(FarGame *game);

/* The player in the client's picture, and on the server. */
Vec3 far_shown(const FarGame *game);
Fields *far_player(const FarGame *game);
