#include "engine/host/net/query.h"

#include "engine/host/parts.h"

enum { ANSWERS_A_FRAME = 256 };

void query_end(ServerQuery *query, const Sockets *sockets)
{
    if (query->socket)
        sockets->close(sockets->user, query->socket);
    query->socket = NULL;
}

void query_send(Host *host, ServerQuery *query, double wait)
{
    const Sockets *sockets = &host->setup.sockets;
    sockets->send(sockets->user, query->socket, query->to, packet_finish(&query->packet));
    query->next_at = clock_seconds(&host->setup.clock) + wait;
}

bool query_start(Host *host, ServerQuery *query, Address to, double wait, Error *error)
{
    const Sockets *sockets = &host->setup.sockets;
    query_end(query, sockets);
    query->to = to;
    query->socket = sockets->open(sockets->user, network_local_address(&host->network, to), error);
    if (query->socket)
        query_send(host, query, wait);
    return query->socket != NULL;
}

QueryStatus query_update(Host *host, ServerQuery *query, double wait,
                         void (*take)(Host *host, Address from, Packet *packet))
{
    const Sockets *sockets = &host->setup.sockets;
    Address from;
    Bytes bytes;
    Packet packet;
    for (int i = 0;
         i < ANSWERS_A_FRAME && query->socket && sockets->receive(sockets->user, query->socket, &from, &bytes); i++)
        if (packet_parse(bytes, &packet) && packet.flags == PACKET_CONTROL)
            take(host, from, &packet);

    if (!query->socket || clock_seconds(&host->setup.clock) < query->next_at)
        return QUERY_GOES_ON;
    if (query->repeats-- > 0) {
        query_send(host, query, wait);
        return QUERY_GOES_ON;
    }
    query_end(query, sockets);
    return QUERY_TIMED_OUT;
}
