#include "engine/server/clients/move_queue.h"

#include "engine/base/scalar.h"

/* One spare move covers the loss of a packet, since the next packet repeats the lost move. */
enum { WANTED_SPARE = 1 };

static const double watch_seconds = 2, longest_wait_seconds = 0.2;

MoveCommand move_queue_pop(MoveQueue *queue)
{
    const size_t at = queue->first;
    queue->first = (at + 1) % MOVE_QUEUE_SIZE;
    queue->count--;
    queue->last_taken = queue->waiting[at].number;
    return queue->waiting[at];
}

/* Drops the oldest moves until `kept`, at least 1, are left. Their buttons and impulses pass to the next move. */
static void shorten(MoveQueue *queue, size_t kept)
{
    while (queue->count > kept) {
        const MoveCommand dropped = move_queue_pop(queue);
        MoveCommand *next = &queue->waiting[queue->first];
        next->buttons |= dropped.buttons;
        next->impulse = next->impulse ? next->impulse : dropped.impulse;
    }
}

/* Numbers wrap round, so only those a little before the last count as old. */
void move_queue_add(MoveQueue *queue, const MoveCommand *move)
{
    if (queue->has_added && (uint16_t)(queue->last_added - move->number) < 2 * MOVE_QUEUE_SIZE)
        return;
    shorten(queue, MOVE_QUEUE_SIZE - 1);
    queue->waiting[(queue->first + queue->count++) % MOVE_QUEUE_SIZE] = *move;
    queue->last_added = move->number;
    queue->has_added = true;
}

/* Moves that have waited without need, after a burst of lag or from a client whose clock is fast, only add delay. */
static void shed_delay(MoveQueue *queue, double step)
{
    shorten(queue, 1 + WANTED_SPARE + (size_t)(longest_wait_seconds / step));
    const size_t spare = size_max(queue->count, 1) - 1;
    queue->least_spare = queue->watched > 0 ? size_min(queue->least_spare, spare) : spare;
    queue->watched += step;
    if (queue->watched < watch_seconds)
        return;
    queue->watched = 0;
    if (queue->least_spare > WANTED_SPARE)
        shorten(queue, queue->count - (queue->least_spare - WANTED_SPARE));
}

bool move_queue_take(MoveQueue *queue, double step, MoveCommand *move)
{
    shed_delay(queue, step);
    if (queue->count == 0)
        return false;
    *move = move_queue_pop(queue);
    return true;
}
