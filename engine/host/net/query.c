#include "engine/host/net/query.h"

enum { ANSWERS_A_FRAME = 256 };

void query_end(ServerQuery *query, const Transport *transport)
{
    if (query->socket)
        transport->connections.sockets.close(transport->connections.sockets.user, query->socket);
    query->socket = NULL;
}

void query_send(ServerQuery *query, const Transport *transport, double wait)
{
    const Sockets *sockets = &transport->connections.sockets;
    sockets->send(sockets->user, query->socket, query->to, packet_finish(&query->packet));
    query->next_at = transport_time(transport) + wait;
}

bool query_start_from(ServerQuery *query, const Transport *transport, Address local, double wait, Error *error)
{
    const Sockets *sockets = &transport->connections.sockets;
    query_end(query, transport);
    query->socket = sockets->open(sockets->user, local, error);
    if (query->socket)
        query_send(query, transport, wait);
    return query->socket != NULL;
}

bool query_start(ServerQuery *query, const Transport *transport, Address to, double wait, Error *error)
{
    query->to = to;
    return query_start_from(query, transport, transport_local_address(transport, to), wait, error);
}

QueryStatus query_update(ServerQuery *query, const Transport *transport, double wait,
                         void (*take)(void *user, Address from, Packet *packet), void *user)
{
    const Sockets *sockets = &transport->connections.sockets;
    Address from;
    Bytes bytes;
    Packet packet;
    for (int i = 0;
         i < ANSWERS_A_FRAME && query->socket && sockets->receive(sockets->user, query->socket, &from, &bytes); i++)
        if (packet_parse(bytes, &packet) && packet.flags == PACKET_CONTROL)
            take(user, from, &packet);

    if (!query->socket || transport_time(transport) < query->next_at)
        return QUERY_GOES_ON;
    if (query->repeats-- > 0) {
        query_send(query, transport, wait);
        return QUERY_GOES_ON;
    }
    query_end(query, transport);
    return QUERY_TIMED_OUT;
}
