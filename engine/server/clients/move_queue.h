/* A jitter buffer for a predicting client's numbered moves. The client assumes that the server runs exactly one in each
 * tick, so they wait here until their tick comes. */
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

/* Ignores moves that it has already had. */
void move_queue_add(MoveQueue *queue, const NumberedMoves *moves);
/* Takes the move for a tick of `step` seconds. False if none has arrived; the caller then repeats the last one. */
bool move_queue_take(MoveQueue *queue, double step, MoveCommand *move);
