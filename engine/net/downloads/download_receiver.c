#include "engine/net/downloads/download_receiver.h"

#include "engine/base/scalar.h"

#include <stdlib.h>

enum { MOST_RANGES = 8192, ACK_MESSAGE_BYTES = 7, ACK_PACKET_BYTES = 200 * ACK_MESSAGE_BYTES };

static const double STALE_SECONDS = 0.4;

bool download_receiver_start(DownloadReceiver *receiver, size_t size, bool selective, double now)
{
    *receiver = (DownloadReceiver){malloc(size + 1), size, .selective = selective, .news_at = now};
    return receiver->data != NULL;
}

void download_receiver_free(DownloadReceiver *receiver)
{
    free(receiver->data);
    array_free(&receiver->ranges);
    writer_free(&receiver->acks);
    *receiver = (DownloadReceiver){0};
}

/* Merges `added` into the ranges, and gives the one that then holds it. NULL if there would be too many. */
static const ByteRange *add_range(DownloadReceiver *receiver, ByteRange added)
{
    size_t first = 0, high = receiver->ranges.count;
    while (first < high) {
        const size_t middle = first + (high - first) / 2;
        if (receiver->ranges.items[middle].end < added.start)
            first = middle + 1;
        else
            high = middle;
    }
    size_t end = first;
    for (; end < receiver->ranges.count && receiver->ranges.items[end].start <= added.end; end++) {
        const ByteRange old = receiver->ranges.items[end];
        added = (ByteRange){(uint32_t)size_min(added.start, old.start), (uint32_t)size_max(added.end, old.end)};
        receiver->received -= old.end - old.start;
    }
    if (end > first + 1) {
        array_remove(&receiver->ranges, first + 1, end - first - 1);
    } else if (end == first) {
        if ((receiver->ranges.count >= MOST_RANGES && added.start > 0) || !array_add(&receiver->ranges, 1))
            return NULL;
        ByteRange *place = receiver->ranges.items + first;
        memmove(place + 1, place, (receiver->ranges.count - 1 - first) * sizeof *place);
    }
    receiver->received += added.end - added.start;
    receiver->ranges.items[first] = added;
    return &receiver->ranges.items[first];
}

void download_receiver_take(DownloadReceiver *receiver, DownloadBlock block, double now)
{
    if (block.offset > receiver->size || block.bytes.size > receiver->size - block.offset)
        return;
    const size_t before = receiver->received;
    const uint32_t end = block.offset + (uint32_t)block.bytes.size;
    const ByteRange *range = block.bytes.size ? add_range(receiver, (ByteRange){block.offset, end}) : NULL;
    if (range)
        memcpy(receiver->data + block.offset, block.bytes.data, block.bytes.size);
    if (receiver->received > before)
        receiver->news_at = now;
    else
        receiver->got_old_block = true;
    /* Reaching back over the blocks before it makes up for acknowledgements that were lost. */
    if (range && receiver->selective && receiver->acks.size < ACK_PACKET_BYTES) {
        const size_t blocks = size_min(end - range->start, DOWNLOAD_ACK_BYTES) / block.bytes.size;
        const size_t reach = end == receiver->size ? block.bytes.size : blocks * block.bytes.size;
        download_write_acks(&receiver->acks, end - reach, reach);
    }
}

/* Each acknowledgement goes out twice, since it may be lost. */
static void answer_selectively(DownloadReceiver *receiver, Writer *out)
{
    Writer *acks = &receiver->acks;
    if (acks->size == 0)
        return;
    writer_put(out, acks->data, acks->size);
    acks->size -= receiver->repeated;
    memmove(acks->data, acks->data + receiver->repeated, acks->size);
    if (acks->size > ACK_PACKET_BYTES / 2)
        acks->size = 0;
    receiver->repeated = acks->size;
}

Delivery download_receiver_answer(DownloadReceiver *receiver, Writer *out, double now)
{
    if (receiver->selective) {
        answer_selectively(receiver, out);
        return LINK_UNRELIABLE;
    }
    const ByteRange *first = receiver->ranges.items;
    const size_t unbroken = receiver->ranges.count && first->start == 0 ? first->end : 0;
    if (unbroken > receiver->reported)
        download_write_acks(out, receiver->reported, unbroken - receiver->reported);
    receiver->reported = unbroken;
    if (receiver->got_old_block && unbroken < receiver->size &&
        now - fmax(receiver->news_at, receiver->sent_back_at) > STALE_SECONDS) {
        download_write_acks(out, unbroken + 1, 0);
        receiver->sent_back_at = now;
    }
    receiver->got_old_block = false;
    return LINK_RELIABLE;
}
