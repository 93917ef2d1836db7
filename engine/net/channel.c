#include "engine/net/channel.h"

enum { QUEUED_HEADER_BYTES = 5, FIRST_WINDOW = 10, LEAST_WINDOW = 2 };

static const double FIRST_WAIT_SECONDS = 0.3, LONGEST_WAIT_SECONDS = 1, WAIT_MARGIN_SECONDS = 0.04;
static const double BARRIER_SECONDS = 0.25;

typedef struct {
    Delivery delivery;
    Bytes bytes;
} Queued;

void channel_free(Channel *channel)
{
    writer_free(&channel->packet);
    writer_free(&channel->out.queue);
    writer_free(&channel->in.message);
}

void channel_transmit(Channel *channel, double now)
{
    const Bytes packet = packet_finish(&channel->packet);
    if (packet.size == 0)
        return;
    channel->sockets->send(channel->sockets->user, channel->socket, channel->peer, packet);
    channel->stats->packets_sent++;
    channel->stats->bytes_sent += packet.size;
    channel->last_sent = now;
}

static void transmit(Channel *channel, uint16_t flags, uint32_t sequence, Bytes body, double now)
{
    packet_begin(&channel->packet, flags, sequence);
    writer_put(&channel->packet, body.data, body.size);
    channel_transmit(channel, now);
}

bool channel_is_flushed(const Channel *channel)
{
    return channel->out.queue.size == 0 && channel->out.sequence == channel->out.next;
}

static Queued queued_at(const Channel *channel, size_t offset)
{
    Reader in = reader_over(writer_bytes(&channel->out.queue));
    reader_seek(&in, offset);
    Queued queued = {(Delivery)reader_u8(&in)};
    queued.bytes.size = reader_u32(&in);
    queued.bytes.data = reader_take(&in, queued.bytes.size);
    return queued;
}

static bool join_last(Channel *channel, Delivery delivery, size_t size)
{
    if (channel->out.queue.size == 0 || (channel->out.last == channel->out.first && channel->out.cut > 0))
        return false;
    const Queued last = queued_at(channel, channel->out.last);
    if (last.delivery == LINK_BARRIER || last.bytes.size + size > CHANNEL_JOINED_BYTES)
        return false;
    channel->out.queue.data[channel->out.last] = (uint8_t)delivery;
    writer_patch_u32(&channel->out.queue, channel->out.last + 1, (uint32_t)(last.bytes.size + size));
    return true;
}

void channel_send(Channel *channel, Delivery delivery, Bytes message, double now)
{
    Writer *queue = &channel->out.queue;
    if (message.size == 0 || channel->broken)
        return;
    if (delivery == LINK_UNRELIABLE) {
        transmit(channel, PACKET_UNRELIABLE, channel->unreliable.next_out++, message, now);
        return;
    }
    if (queue->size - channel->out.first + message.size > CHANNEL_MAX_QUEUED_BYTES) {
        channel->broken = true;
        return;
    }
    if (!join_last(channel, delivery, message.size)) {
        channel->out.last = queue->size;
        writer_u8(queue, delivery);
        writer_u32(queue, (uint32_t)message.size);
    }
    writer_put(queue, message.data, message.size);
    channel->broken = queue->failed;
    channel_update(channel, now);
}

/* What has been sent is cut off once it is half of the queue, so that each byte moves once on average. */
static void drop_first(Channel *channel, size_t size)
{
    Writer *queue = &channel->out.queue;
    const size_t first = channel->out.first += QUEUED_HEADER_BYTES + size;
    channel->out.cut = 0;
    if (first < queue->size - first)
        return;
    queue->size -= first;
    memmove(queue->data, queue->data + first, queue->size);
    channel->out.last = queue->size ? channel->out.last - first : 0;
    channel->out.first = 0;
}

static double patience(const Channel *channel, int tries)
{
    const double wait = channel->round_trip > 0 ? 1.5 * channel->round_trip + WAIT_MARGIN_SECONDS : FIRST_WAIT_SECONDS;
    return fmin(wait * tries, LONGEST_WAIT_SECONDS);
}

static ChannelPiece *sent_piece(Channel *channel, uint32_t sequence)
{
    return &channel->out.pieces[sequence % CHANNEL_WINDOW];
}

static void cut_piece(Channel *channel)
{
    const Queued message = queued_at(channel, channel->out.first);
    const size_t left = message.bytes.size - channel->out.cut;
    ChannelPiece *piece = sent_piece(channel, channel->out.next++);
    piece->size = size_min(left, CHANNEL_PIECE_BYTES);
    memcpy(piece->data, channel->out.queue.data + channel->out.first + QUEUED_HEADER_BYTES + channel->out.cut,
           piece->size);
    piece->is_last = piece->size == left;
    piece->is_barrier = piece->is_last && message.delivery == LINK_BARRIER;
    piece->tries = 0;
    channel->out.cut += piece->size;
    if (piece->is_last)
        drop_first(channel, message.bytes.size);
}

static bool has_room(Channel *channel)
{
    const uint32_t in_flight = channel->out.next - channel->out.sequence;
    return in_flight == 0 ||
           (in_flight < channel->out.window && !sent_piece(channel, channel->out.next - 1)->is_barrier);
}

void channel_update(Channel *channel, double now)
{
    if (channel->broken || now < channel->out.held_until)
        return;
    while (channel->out.queue.size && has_room(channel))
        cut_piece(channel);
    for (uint32_t sequence = channel->out.sequence; sequence != channel->out.next; sequence++) {
        ChannelPiece *piece = sent_piece(channel, sequence);
        if (piece->size == 0 || (piece->tries > 0 && now < piece->due_at))
            continue;
        transmit(channel, piece->is_last ? PACKET_DATA | PACKET_LAST : PACKET_DATA, sequence,
                 (Bytes){piece->data, piece->size}, now);
        channel->stats->resent += piece->tries > 0;
        if (piece->tries++ > 0 && channel->out.window > LEAST_WINDOW)
            channel->out.window -= channel->out.window / 8 + 1;
        piece->sent_at = now;
        piece->due_at = now + patience(channel, piece->tries);
    }
}

/* Sequence numbers wrap round. */
static bool is_before(uint32_t a, uint32_t b)
{
    return a - b > INT32_MAX;
}

/* After a second try, there is no telling which one was answered. Otherwise the pieces that were sent before this one
 * are probably lost, and those after it may only be queued on a thin line. */
static void learn_from_answer(Channel *channel, uint32_t answered, double now)
{
    const ChannelPiece *piece = sent_piece(channel, answered);
    if (piece->tries > 1) {
        channel->round_trip = fmin(channel->round_trip * 1.1, LONGEST_WAIT_SECONDS);
        return;
    }
    const double taken = fmin(now - piece->sent_at, LONGEST_WAIT_SECONDS);
    channel->round_trip += (taken - channel->round_trip) / (channel->round_trip > 0 ? 8 : 1);
    for (uint32_t sequence = channel->out.sequence; sequence != channel->out.next; sequence++) {
        ChannelPiece *other = sent_piece(channel, sequence);
        if (is_before(sequence, answered) && other->sent_at <= piece->sent_at)
            other->due_at = fmin(other->due_at, other->sent_at + 1.125 * taken);
        else if (is_before(answered, sequence))
            other->due_at = fmax(other->due_at, now + patience(channel, 1));
    }
}

static void take_acknowledgement(Channel *channel, const Packet *packet, double now)
{
    Reader in = packet->body;
    const uint32_t lacked = reader_u32(&in), kept = reader_u32(&in);
    const bool is_selective = channel->offers_window && !in.failed;
    if (packet->sequence - channel->out.sequence < channel->out.next - channel->out.sequence &&
        sent_piece(channel, packet->sequence)->size)
        learn_from_answer(channel, packet->sequence, now);
    else
        channel->stats->repeated++;

    for (uint32_t sequence = channel->out.sequence; sequence != channel->out.next; sequence++) {
        ChannelPiece *piece = sent_piece(channel, sequence);
        const bool is_kept =
            sequence - lacked < CHANNEL_WINDOW ? kept >> (sequence - lacked) & 1 : is_before(sequence, lacked);
        if (piece->size == 0 || (sequence != packet->sequence && !(is_selective && is_kept)))
            continue;
        piece->size = 0;
        if (is_selective)
            channel->out.window =
                channel->out.window ? (uint32_t)size_min(channel->out.window + 1, CHANNEL_WINDOW) : FIRST_WINDOW;
    }
    while (channel->out.sequence != channel->out.next && sent_piece(channel, channel->out.sequence)->size == 0)
        if (sent_piece(channel, channel->out.sequence++)->is_barrier)
            channel->out.held_until = now + BARRIER_SECONDS;
    channel_update(channel, now);
}

static void acknowledge(Channel *channel, uint32_t sequence, double now)
{
    packet_begin(&channel->packet, PACKET_ACK, sequence);
    if (channel->offers_window) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < CHANNEL_WINDOW; i++)
            kept |= (uint32_t)(channel->in.early[(channel->in.sequence + i) % CHANNEL_WINDOW].size > 0) << i;
        writer_u32(&channel->packet, channel->in.sequence);
        writer_u32(&channel->packet, kept);
    }
    channel_transmit(channel, now);
}

/* `*whole` becomes the size of the whole messages that have gathered. */
static void append_piece(Channel *channel, Bytes bytes, bool is_last, size_t *whole)
{
    Writer *pieces = &channel->in.message;
    writer_put(pieces, bytes.data, bytes.size);
    channel->in.early[channel->in.sequence++ % CHANNEL_WINDOW].size = 0;
    channel->broken |= pieces->failed || pieces->size - *whole > CHANNEL_MAX_MESSAGE_BYTES;
    *whole = is_last ? pieces->size : *whole;
}

/* A piece that fills a gap may complete several messages, which are then given as one. */
static bool take_piece(Channel *channel, const Packet *packet, double now, Bytes *message)
{
    const Bytes body = packet->body.bytes;
    const uint32_t ahead = packet->sequence - channel->in.sequence;
    Writer *pieces = &channel->in.message;
    if (channel->in.given) {
        pieces->size -= channel->in.given;
        memmove(pieces->data, pieces->data + channel->in.given, pieces->size);
        channel->in.given = 0;
    }
    if (is_before(packet->sequence, channel->in.sequence)) {
        channel->stats->repeated++;
    } else if (ahead == 0) {
        append_piece(channel, body, packet->flags & PACKET_LAST, &channel->in.given);
        for (ChannelPiece *next; (next = &channel->in.early[channel->in.sequence % CHANNEL_WINDOW])->size;)
            append_piece(channel, (Bytes){next->data, next->size}, next->is_last, &channel->in.given);
    } else if (channel->offers_window && ahead < CHANNEL_WINDOW && body.size > 0 && body.size <= CHANNEL_PIECE_BYTES) {
        ChannelPiece *early = &channel->in.early[packet->sequence % CHANNEL_WINDOW];
        memcpy(early->data, body.data, body.size);
        early->size = body.size;
        early->is_last = packet->flags & PACKET_LAST;
    } else {
        return false;
    }
    acknowledge(channel, packet->sequence, now);
    *message = (Bytes){pieces->data, channel->in.given};
    return message->size > 0 && !channel->broken;
}

static bool take_unreliable(Channel *channel, const Packet *packet, Bytes *message)
{
    if (is_before(packet->sequence, channel->unreliable.next_in)) {
        channel->stats->repeated++;
        return false;
    }
    channel->stats->lost += packet->sequence - channel->unreliable.next_in;
    channel->unreliable.next_in = packet->sequence + 1;
    *message = packet->body.bytes;
    return true;
}

bool channel_receive(Channel *channel, const Packet *packet, double now, Bytes *message)
{
    channel->stats->packets_received++;
    channel->stats->bytes_received += packet->body.bytes.size + 2 * sizeof(uint32_t);
    if (channel->broken)
        return false;
    if (packet->flags & PACKET_UNRELIABLE)
        return take_unreliable(channel, packet, message);
    if (packet->flags & PACKET_ACK)
        take_acknowledgement(channel, packet, now);
    else if (packet->flags & PACKET_DATA)
        return take_piece(channel, packet, now, message);
    return false;
}
