/* A control packet to a server, from a socket of its own, and the wait for its answers. */
#pragma once

#include "engine/host/net/transport.h"
#include "engine/net/packet.h"

/* Starts zeroed. */
typedef struct {
    Socket *socket; /* NULL when no answer is awaited */
    Address to;
    Writer packet;
    int repeats; /* that are still to be sent */
    double next_at;
} ServerQuery;

/* Both send the packet that has been written, and then wait for that many seconds. */
bool query_start(ServerQuery *query, const Transport *transport, Address to, double wait, Error *error);
void query_send(ServerQuery *query, const Transport *transport, double wait);
/* The same as query_start, for a socket at `local` that will talk to many. Set `to` first. */
bool query_start_from(ServerQuery *query, const Transport *transport, Address local, double wait, Error *error);
void query_end(ServerQuery *query, const Transport *transport);

typedef enum { QUERY_GOES_ON, QUERY_TIMED_OUT } QueryStatus;

/* Gives each answer to `take`, which may end the query. After a wait it repeats the packet, or ends. */
QueryStatus query_update(ServerQuery *query, const Transport *transport, double wait,
                         void (*take)(void *user, Address from, Packet *packet), void *user);
