/* A real client on a real server, with 150 ms between a move and its answer. Any failure fails the test. */
#pragma once

#include "engine/client/connection.h"
#include "tests/client/predict/slow_link.h"
#include "tests/server/server_fixture.h"

enum { LATENCY_MOST_MOVES = 4096 };

typedef struct {
    ServerFixture *fixture;
    Console *console;
    Client *client;
    SlowNetwork network;
    double frame_seconds, next_tick, tick_seconds;
    bool other_engine; /* each end takes the other for one, so the server does not state its rules */

    /* By a move's number: where the client first expected it to end. */
    Vec3 guesses[LATENCY_MOST_MOVES];
    bool guessed[LATENCY_MOST_MOVES];
    /* Since the last latency_watch. */
    float worst_guess, longest_stride;
    int compared;
} LatencyFixture;

int latency_set_up(void **state, FixtureData data);
int latency_tear_down(void **state);

/* Starts a game in the map "yard", where the player stands at 0 -512, facing east. */
void latency_join(LatencyFixture *game, const char *entities);
/* Starts the measurements afresh. */
void latency_watch(LatencyFixture *game);
void latency_run_frame(LatencyFixture *game);
/* Types a line, and runs frames. */
void latency_play(LatencyFixture *game, const char *line, double seconds);
/* Five seconds of running, strafing, turning and jumping on open floor, which end at rest. */
void latency_run_about(LatencyFixture *game);

/* The player in the client's picture, and on the server. */
Vec3 latency_shown(const LatencyFixture *game);
Fields *latency_player(const LatencyFixture *game);
