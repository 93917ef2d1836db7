/* One connection's state, shared by connections.c, which keeps it alive, and the files that begin one. */
#pragma once

#include "engine/net/connections.h"

typedef enum {
    DIALLING,
    ACCEPTED, /* accepted, but the peer has yet to send on the connection itself */
    CONNECTED,
    ENDED,
} Phase;

struct Connection {
    Link link;
    Connections *connections;
    Channel channel;
    Phase phase;
    bool outgoing;  /* it owns its socket */
    bool abandoned; /* its holder has closed the link */
    double heard_at, abandoned_at;
    AddressText name;
    Link *arriving, *reading; /* a local pair, which queues what has come */
    size_t unread;

    /* Of one that was dialled. */
    PlayerSecret player;
    Challenge challenge;
    uint8_t salt[SALT_BYTES];
    bool was_challenged, needs_password;
};

static inline double connections_now(const Connections *connections)
{
    return clock_seconds(&connections->clock);
}

static inline bool connection_is_up(const Connection *connection)
{
    return connection->phase == ACCEPTED || connection->phase == CONNECTED;
}

/* NULL when memory runs out. */
Connection *connection_add(Connections *connections, Socket *socket, Address peer, Phase phase);
void connection_keep_alive(Connection *connection);
/* Ends it with no wait for an acknowledgement. */
void connection_hang_up(Connection *connection);
/* The same, with the reason in the log. */
void connection_give_up(Connection *connection, const char *reason);
/* False when nothing is waiting, or this frame's share has been read. */
bool connections_read_packet(Connections *connections, Socket *socket, Address *from, Packet *packet);
void connection_take_packet(Connection *connection, const Packet *packet);

/* listening.c */
void connections_send_acceptance(Connections *connections, Address caller);

/* probing.c */
Probe *probe_find(Connections *connections, Address caller);
void probes_update(Connections *connections);

/* dialling.c */
void connection_ask_to_connect(Connection *connection);
void connection_read_dialled(Connection *connection);
