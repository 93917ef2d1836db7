#include "engine/net/downloads/download_sender.h"

#include "engine/base/scalar.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_RATE = 64000, LEAST_RATE = 12000, LEAST_WINDOW = 4, PROBES = 4 };

static const double QUEUED_SECONDS = 0.03, SHORTEST_ROUND_SECONDS = 0.06, BURST_SECONDS = 0.03;
static const double FIRST_TRIP_SECONDS = 0.25;

struct SentBlock {
    double at;
    uint64_t order; /* 0 until it is sent */
    bool repeated, delivered;
};

DownloadSender *download_sender_create(size_t size, size_t window, DownloadPace *pace, double now)
{
    const size_t count = (size + DOWNLOAD_BLOCK_BYTES - 1) / DOWNLOAD_BLOCK_BYTES;
    DownloadSender *sender = calloc(1, sizeof *sender);
    SentBlock *blocks = calloc(count + 1, sizeof *blocks);
    if (!sender || !blocks) {
        free(sender);
        free(blocks);
        return NULL;
    }
    if (pace->rate == 0)
        pace->rate = pace->arriving = FIRST_RATE;
    sender->pace = pace;
    sender->size = size;
    sender->window = size_min(window, DOWNLOAD_WINDOW_BLOCKS);
    sender->blocks = blocks;
    sender->block_count = count;
    sender->credit = DOWNLOAD_BLOCK_BYTES;
    sender->credited_at = sender->heard_at = sender->round.began_at = now;
    return sender;
}

void download_sender_destroy(DownloadSender *sender)
{
    if (sender)
        free(sender->blocks);
    free(sender);
}

bool download_sender_is_done(const DownloadSender *sender)
{
    return sender->delivered == sender->block_count;
}

static void push(BlockQueue *queue, uint32_t block)
{
    queue->blocks[(queue->first + queue->count++) % DOWNLOAD_WINDOW_BLOCKS] = block;
}

static uint32_t pop(BlockQueue *queue)
{
    const uint32_t block = queue->blocks[queue->first];
    queue->first = (queue->first + 1) % DOWNLOAD_WINDOW_BLOCKS;
    queue->count--;
    return block;
}

static void note_answer(DownloadSender *sender, const SentBlock *block, double now)
{
    DownloadPace *pace = sender->pace;
    const double trip = fmax(now - block->at, 0.001);
    /* An answer that comes sooner than any could is to an earlier copy. */
    if (block->order > sender->newest_answered && (!block->repeated || trip >= pace->idle_trip))
        sender->newest_answered = block->order;
    if (block->repeated)
        return;
    const bool is_first = pace->round_trip == 0;
    pace->round_trip += (trip - pace->round_trip) / (is_first ? 1 : 8);
    pace->idle_trip = is_first ? trip : fmin(pace->idle_trip, trip);
    sender->round.least_trip = sender->round.least_trip > 0 ? fmin(sender->round.least_trip, trip) : trip;
}

bool download_sender_acknowledge(DownloadSender *sender, size_t offset, size_t size, double now)
{
    if (offset > sender->size || size > sender->size - offset)
        return false;
    const size_t before = sender->delivered;
    const size_t end = offset + size == sender->size ? sender->block_count : (offset + size) / DOWNLOAD_BLOCK_BYTES;
    /* A block that two acknowledgements share counts with the second. */
    for (size_t i = offset / DOWNLOAD_BLOCK_BYTES; i < end && size > 0; i++) {
        SentBlock *block = &sender->blocks[i];
        if (block->delivered)
            continue;
        block->delivered = true;
        sender->delivered++;
        sender->round.delivered++;
        sender->heard_at = now;
        sender->timeouts = 0;
        if (block->order)
            note_answer(sender, block, now);
    }
    return sender->delivered > before;
}

/* Blocks never overtake each other, so one is lost once a later one is answered. In silence only a few are taken for
 * lost, and their answers tell of the rest. */
static void find_losses(DownloadSender *sender, double now)
{
    const double trip = sender->pace->round_trip > 0 ? sender->pace->round_trip : FIRST_TRIP_SECONDS;
    const double patience = (1.5 * trip + 0.1) * (1 + sender->timeouts);
    int probes = now - sender->heard_at > patience ? PROBES : 0;
    while (sender->in_flight.count) {
        const SentBlock *oldest = &sender->blocks[sender->in_flight.blocks[sender->in_flight.first]];
        if (oldest->delivered) {
            pop(&sender->in_flight);
            continue;
        }
        if (oldest->order > sender->newest_answered) {
            if (probes == 0 || now - oldest->at < patience)
                return;
            sender->timeouts += probes-- == PROBES;
            sender->heard_at = now;
        }
        push(&sender->lost, pop(&sender->in_flight));
        sender->round.lost++;
    }
}

static void judge_round(DownloadSender *sender, double now)
{
    DownloadPace *pace = sender->pace;
    const struct DownloadRound *round = &sender->round;
    const double seconds = now - round->began_at;
    if (seconds < fmax(pace->round_trip, SHORTEST_ROUND_SECONDS) || round->delivered + round->lost == 0)
        return;
    pace->arriving = fmax((double)round->delivered * DOWNLOAD_BLOCK_BYTES / seconds, 0.8 * pace->arriving);
    if (round->least_trip > 0)
        pace->spread = fmax(pace->round_trip - round->least_trip, 0);
    const bool overflows = round->lost > PROBES && 4 * round->lost > round->delivered;
    if (overflows || round->least_trip > pace->idle_trip + QUEUED_SECONDS) {
        pace->rate = fmax(0.85 * fmin(pace->rate, pace->arriving), LEAST_RATE);
        pace->has_yielded = true;
    } else if (round->was_held_back && round->delivered > 0) {
        pace->rate *= pace->has_yielded ? 1.1 : 1.6;
    }
    sender->round = (struct DownloadRound){.began_at = now};
}

void download_sender_update(DownloadSender *sender, double top_rate, double now)
{
    DownloadPace *pace = sender->pace;
    find_losses(sender, now);
    judge_round(sender, now);
    pace->rate = fmin(pace->rate, top_rate);
    sender->credit = fmin(sender->credit + (now - sender->credited_at) * pace->rate,
                          BURST_SECONDS * pace->rate + DOWNLOAD_BLOCK_BYTES);
    sender->credited_at = now;
}

bool download_sender_next(DownloadSender *sender, double now, size_t *offset, size_t *size)
{
    BlockQueue *lost = &sender->lost;
    while (lost->count && sender->blocks[lost->blocks[lost->first]].delivered)
        pop(lost);
    while (sender->next_new < sender->block_count && sender->blocks[sender->next_new].delivered)
        sender->next_new++;
    /* The rate hears of a queue only a round trip or two later, so the window keeps one short until then. */
    const DownloadPace *pace = sender->pace;
    const double trip = pace->idle_trip > 0 ? pace->idle_trip : FIRST_TRIP_SECONDS;
    const double on_line = pace->arriving * (1.5 * trip + pace->spread + QUEUED_SECONDS) / DOWNLOAD_BLOCK_BYTES;
    const size_t window = size_min(sender->window, (size_t)on_line + LEAST_WINDOW);
    if (!lost->count && (sender->next_new == sender->block_count || sender->in_flight.count >= window))
        return false;
    if (sender->credit < DOWNLOAD_BLOCK_BYTES) {
        sender->round.was_held_back = true;
        return false;
    }
    const uint32_t index = lost->count ? pop(lost) : (uint32_t)sender->next_new++;
    sender->blocks[index] = (SentBlock){now, ++sender->sent, .repeated = sender->blocks[index].order != 0};
    push(&sender->in_flight, index);
    sender->credit -= DOWNLOAD_BLOCK_BYTES;
    *offset = (size_t)index * DOWNLOAD_BLOCK_BYTES;
    *size = size_min(sender->size - *offset, DOWNLOAD_BLOCK_BYTES);
    return true;
}
