/* A jitter buffer for a predicting client's numbered moves. The client assumes that the server runs exactly one in each
 * tick, so they wait here until their tick comes. */
#pragma once

#include "engine/net/messages.h"

enum { MOVE_QUEUE_SIZE = 128 };

/* A zeroed one is empty. */
typedef struct {
    MoveCommand waiting[MOVE_QUEUE_SIZE];
    size_t first, count;
    bool has_added;
    uint16_t last_added, last_taken;

    /* The fewest moves that any tick has left waiting, in the last `watched` seconds. */
    size_t least_spare;
    double watched;
} MoveQueue;

/* Ignores a move that it has already had. */
void move_queue_add(MoveQueue *queue, const MoveCommand *move);
/* Takes the oldest move, of which there must be one. */
MoveCommand move_queue_pop(MoveQueue *queue);
/* Takes the move for a tick of `step` seconds. False if none has arrived; the caller then repeats the last one. */
bool move_queue_take(MoveQueue *queue, double step, MoveCommand *move);
