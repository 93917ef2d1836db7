/* Puts a download together from blocks that come in any order, and acknowledges them.
 *
 * A Sconce server is told of each block. Other engines go back to the first gap whenever they hear of a block beyond
 * it, and send all from there again, so they are told only of the unbroken start, and are sent back once they have
 * nothing new to bring. */
#pragma once

#include "engine/base/array.h"
#include "engine/net/downloads/download_protocol.h"
#include "engine/net/link.h"

typedef struct {
    uint32_t start, end;
} ByteRange;

typedef struct {
    uint8_t *data;
    size_t size, received;
    bool selective;
    ARRAY(ByteRange) ranges; /* that have come, in order, with gaps between them */

    Writer acks;
    size_t repeated; /* the bytes at the start of `acks` that have been sent once */
    size_t reported; /* the unbroken start, as the server knows it */
    bool got_old_block;
    double news_at, sent_back_at;
} DownloadReceiver;

/* `receiver` starts zeroed. False when memory runs out. */
bool download_receiver_start(DownloadReceiver *receiver, size_t size, bool selective, double now);
void download_receiver_free(DownloadReceiver *receiver);

/* Passes over a block that lies outside the download. */
void download_receiver_take(DownloadReceiver *receiver, DownloadBlock block, double now);
/* Writes what the server should be told now, which may be nothing, and says how to send it. */
Delivery download_receiver_answer(DownloadReceiver *receiver, Writer *out, double now);
