/* A control packet to a server, from a socket of its own, and the wait for its answers. */
#pragma once

#include "engine/host/host.h"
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
bool query_start(Host *host, ServerQuery *query, Address to, double wait, Error *error);
void query_send(Host *host, ServerQuery *query, double wait);
void query_end(ServerQuery *query, const Sockets *sockets);

typedef enum { QUERY_GOES_ON, QUERY_TIMED_OUT } QueryStatus;

/* Gives each answer to `take`, which may end the query. After a wait it repeats the packet, or ends. */
QueryStatus query_update(Host *host, ServerQuery *query, double wait,
                         void (*take)(Host *host, Address from, Packet *packet));
