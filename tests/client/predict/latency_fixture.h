/* A real client on a real server, with 150 ms between a move and its answer. Any failure fails the test. */
#pragma once

#include "engine/client/connection.h"
#include "tests/client/predict/slow_link.h"
#include "tests/server/server_fixture.h"

enum { FAR_MOST_MOVES = 4096 };

typedef struct {
    ServerFixture *fixture;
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
} LatencyFixture;

int far_set_up(void **state, FixtureData data);
int far_tear_down(void **state);

/* Starts a game in the fixture's yard, where the player stands at 0 -512, facing east. */
void far_join(LatencyFixture *game, const char *entities);
/* Starts the measurements afresh. */
void far_watch(LatencyFixture *game);
void far_run_frame(LatencyFixture *game);
/* Types a line, and runs frames. */
void far_play(LatencyFixture *game, const char *line, double seconds);
/* Five seconds of running, strafing, turning and jumping on open floor, which end at rest. */
void far_run_about(LatencyFixture *game);

/* The player in the client's picture, and on the server. */
Vec3 far_shown(const LatencyFixture *game);
Fields *far_player(const LatencyFixture *game);
