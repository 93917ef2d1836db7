/* Decides which block of a download to send next, and when. It keeps many in flight, and sends again only those that
 * were lost. Its rate follows the line's delay: it yields as soon as packets begin to queue, so that the game's own
 * are not held up, and it takes a little loss for noise. */
#pragma once

#include "engine/base/common.h"

enum { DOWNLOAD_BLOCK_BYTES = 1380, DOWNLOAD_WINDOW_BLOCKS = 2048 };

/* What is known of the line to one client. It starts zeroed, and carries over from one download to the next. */
typedef struct {
    double rate;                  /* bytes a second */
    double round_trip, idle_trip; /* smoothed, and the least seen; 0 until one is measured */
    double arriving;              /* the best rate of the last few round trips */
    double spread; /* how much later than the quickest an answer usually comes, since clients answer in batches */
    bool has_yielded;
} DownloadPace;

typedef struct SentBlock SentBlock;

typedef struct {
    uint32_t blocks[DOWNLOAD_WINDOW_BLOCKS];
    size_t first, count;
} BlockQueue;

typedef struct {
    DownloadPace *pace;
    size_t size, window;
    SentBlock *blocks;
    size_t block_count, next_new, delivered;
    BlockQueue in_flight, lost;
    uint64_t sent, newest_answered; /* in the order of sending */
    double credit, credited_at;     /* bytes that may be sent now */
    double heard_at;
    int timeouts; /* since then */

    /* The rate is judged once in each round trip. */
    struct DownloadRound {
        double began_at, least_trip;
        size_t delivered, lost;
        bool was_held_back;
    } round;
} DownloadSender;

/* `window` is the most blocks that may await an answer. NULL when memory runs out. */
DownloadSender *download_sender_create(size_t size, size_t window, DownloadPace *pace, double now);
void download_sender_destroy(DownloadSender *sender);

/* Returns whether the range holds a block that had not been acknowledged. */
bool download_sender_acknowledge(DownloadSender *sender, size_t offset, size_t size, double now);
/* Call it in each tick, after the acknowledgements, and then download_sender_next until that is false. */
void download_sender_update(DownloadSender *sender, double top_rate, double now);
bool download_sender_next(DownloadSender *sender, double now, size_t *offset, size_t *size);
bool download_sender_is_done(const DownloadSender *sender);
