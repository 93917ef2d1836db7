/* One end of a connection that carries whole messages. Over a network, reliable ones may arrive joined end to end. */
#pragma once

#include "engine/net/player_id.h"

typedef enum {
    LINK_RELIABLE,   /* arrives once, in order; the link queues as many as it is given */
    LINK_UNRELIABLE, /* may be lost, but never arrives after a later one */
    LINK_BARRIER,    /* reliable, and over a network the other end gets a few frames to act on it before the next */
} Delivery;

typedef enum {
    LINK_IDLE,    /* nothing is waiting */
    LINK_MESSAGE, /* here is one */
    LINK_CLOSED,  /* the other end has gone, and all that it sent has been read */
} LinkStatus;

typedef struct Link Link;

struct Link {
    /* Copies the message. False if the other end has gone, or memory runs out. */
    bool (*send)(Link *link, Delivery delivery, Bytes message);
    /* The bytes stay valid until the next `receive` or `close` on this end. */
    LinkStatus (*receive)(Link *link, Bytes *message);
    /* Frees this end. What it sent can still be read at the other. */
    void (*close)(Link *link);
    const char *address;    /* of the other end, to show */
    PlayerId player;        /* at the other end, if that is a client; may be zeroed */
    float silent_seconds;   /* since anything came over the network */
    uint32_t last_sent;     /* the sequence number of the last unreliable message that `send` took */
    uint32_t last_received; /* and of the last that `receive` gave */
    bool local;             /* the other end is in this process, so messages may be of any size */
    bool is_split;          /* the other end is the second or a later player of this program's split screen */
    bool other_engine;      /* the other end did not show itself to be Sconce when it connected */
    bool short_of_memory;   /* set by whoever lost a message for that reason; a local link tells its other end */
};

/* Two ends joined in memory, which lose nothing and reuse their buffers. Each is closed by its holder.
 * False when memory runs out. */
bool link_create_pair(Link **first, Link **second);
