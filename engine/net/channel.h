/* Reliable and unreliable messages over packets that may be lost, duplicated or reordered.
 * A reliable message is sent in fragments ("pieces"), stop-and-wait: NetQuake's receivers acknowledge even a piece that
 * they drop for being early, so only one may be in flight. Queued messages are joined, so that a slow line keeps up.
 *
 * Sconce keeps early pieces, and tells another Sconce so by adding two 32-bit words to each acknowledgement: the first
 * piece that it lacks, and a bit for each that it has from there on. A sender that gets one keeps a window in flight.
 */
#pragma once

#include "engine/net/link.h"
#include "engine/net/packet.h"
#include "engine/net/sockets.h"

enum {
    CHANNEL_PIECE_BYTES = 1400,
    CHANNEL_WINDOW = 32,                 /* pieces */
    CHANNEL_JOINED_BYTES = 8000,         /* what every engine takes in one message */
    CHANNEL_MAX_MESSAGE_BYTES = 1 << 18, /* the largest that is reassembled */
    CHANNEL_MAX_QUEUED_BYTES = 1 << 23,
};

typedef struct {
    uint64_t packets_sent, packets_received;
    uint64_t bytes_sent, bytes_received;
    uint64_t resent;   /* pieces that were not acknowledged in time */
    uint64_t repeated; /* packets that came twice, or too late */
    uint64_t lost;     /* unreliable messages that were skipped */
} ChannelStats;

typedef struct {
    uint8_t data[CHANNEL_PIECE_BYTES];
    size_t size; /* 0 once it is acknowledged, or has been read */
    bool is_last, is_barrier;
    int tries;
    double sent_at, due_at;
} ChannelPiece;

/* Set the first four members, and zero the rest. */
typedef struct {
    const Sockets *sockets;
    Socket *socket;
    Address peer;
    ChannelStats *stats;

    bool offers_window; /* the peer is Sconce; its owner sets this */
    bool broken;        /* a limit was passed, or memory ran out */
    double last_sent;
    double round_trip; /* smoothed; 0 until it is measured */
    Writer packet;

    struct {
        uint32_t next_out, next_in;
    } unreliable;

    struct {
        Writer queue;                        /* of messages, each after a Delivery byte and a 32-bit size */
        size_t first;                        /* the offset of the message that is being cut into pieces */
        size_t last;                         /* the offset of the newest */
        size_t cut;                          /* how much of the first */
        ChannelPiece pieces[CHANNEL_WINDOW]; /* by their sequence numbers */
        uint32_t sequence, next;             /* the oldest in flight, and the one after the newest */
        uint32_t window;                     /* 0 until the peer has shown that it keeps early pieces */
        double held_until;                   /* by a barrier */
    } out;

    struct {
        Writer message;
        size_t given; /* the bytes of whole messages at its start */
        uint32_t sequence;
        ChannelPiece early[CHANNEL_WINDOW];
    } in;
} Channel;

void channel_free(Channel *channel);

void channel_send(Channel *channel, Delivery delivery, Bytes message, double now);
/* Sends the pieces that are due, for the first time or again. */
void channel_update(Channel *channel, double now);
/* Takes a packet from the peer. True if it gives a message, which is valid until the next call or the packet's end. */
bool channel_receive(Channel *channel, const Packet *packet, double now, Bytes *message);
/* Whether all that is reliable has been acknowledged. */
bool channel_is_flushed(const Channel *channel);
/* Sends the packet that has been written in `packet`. */
void channel_transmit(Channel *channel, double now);
