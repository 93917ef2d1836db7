/* A predicting client's numbered moves. The client counts on one being run in each tick, so they wait here, which
 * evens out the network's jitter. */
#pragma once

#include "engine/net/prediction.h"

enum { MOVE_QUEUE_SIZE = 128 };

/* A zeroed one is empty. */
typedef struct {
    struct {
        uint32_t number;
        MoveCommand move;
    } waiting[MOVE_QUEUE_SIZE];
    size_t first, count;
    uint32_t last_added, last_taken;

    /* The fewest moves that any tick has left waiting, in the last `watched` seconds. */
    size_t least_spare;
    double watched;
} MoveQueue;

/* Passes over those that it has had before. */
void move_queue_add(MoveQueue *queue, const NumberedMoves *moves);
/* The move for a tick of `step` seconds. False if it is late, and then the last one should go on. */
bool move_queue_take(MoveQueue *queue, double step, MoveCommand *move);
