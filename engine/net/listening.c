/* Incoming connections, and the port that they share. */
#include "engine/net/connection_state.h"

static const double STALE_SECONDS = 4;

void connections_stop_listening(Connections *connections)
{
    for (size_t i = 0; i < connections->connections.count; i++)
        if (!connections->connections.items[i]->outgoing)
            connection_hang_up(connections->connections.items[i]);
    memset(connections->probes, 0, sizeof connections->probes);
    for (int family = 0; family < ADDRESS_FAMILIES; family++) {
        if (connections->listeners[family])
            connections->sockets.close(connections->sockets.user, connections->listeners[family]);
        connections->listeners[family] = NULL;
    }
}

bool connections_listen(Connections *connections, Address local, Error *error)
{
    Socket **listener = &connections->listeners[local.family];
    if (*listener)
        return true;
    connections->listening_at[local.family] = local;
    *listener = connections->sockets.open(connections->sockets.user, local, error);
    return *listener || error_in(error, "cannot listen on %s", address_text(local).text);
}

bool connections_are_listening(const Connections *connections)
{
    return connections->listeners[ADDRESS_IPV4] || connections->listeners[ADDRESS_IPV6];
}

bool connections_have_clients(const Connections *connections)
{
    for (size_t i = 0; i < connections->connections.count; i++)
        if (!connections->connections.items[i]->outgoing && connection_is_up(connections->connections.items[i]))
            return true;
    return false;
}

static Connection *find_caller(const Connections *connections, Address address)
{
    for (size_t i = 0; i < connections->connections.count; i++) {
        Connection *connection = connections->connections.items[i];
        if (!connection->outgoing && connection_is_up(connection) && address_equal(connection->channel.peer, address))
            return connection;
    }
    return NULL;
}

void connections_send_acceptance(Connections *connections, Address caller)
{
    Writer packet = {0};
    packet_begin_control(&packet, CONTROL_ACCEPT);
    writer_u32(&packet, connections->listening_at[caller.family].port);
    connections_answer(connections, caller, &packet);
    writer_free(&packet);
}

/* Either our answer was lost, or the packet is a late copy, or the program there has started afresh. Then the old
 * connection goes, and its next try gets in. */
static void take_second_call(Connection *connection)
{
    if (connection->phase == ACCEPTED)
        connections_send_acceptance(connection->connections, connection->channel.peer);
    else if (connection->abandoned || connections_now(connection->connections) - connection->heard_at > STALE_SECONDS)
        connection->phase = ENDED;
}

/* The answer is shorter than any packet that prompts it, so it cannot amplify a flood. */
static void turn_away(Connections *connections, Address stranger)
{
    Writer packet = {0};
    packet_begin_control(&packet, CONTROL_NOT_CONNECTED);
    connections_answer(connections, stranger, &packet);
    writer_free(&packet);
}

/* Returns whether the packet is for the owner. */
static bool sort_packet(Connections *connections, Request *request)
{
    const Packet *packet = &request->packet;
    Connection *connection = find_caller(connections, request->from);
    request->answers_probe = false;
    if (packet->flags == PACKET_CONTROL) {
        if (!connection || packet->control != CONTROL_CONNECT)
            return true;
        take_second_call(connection);
        return false;
    }
    Probe *probe = connection ? NULL : probe_find(connections, request->from);
    if (connection) {
        connection_take_packet(connection, packet);
    } else if (!probe) {
        turn_away(connections, request->from);
    } else if (packet->flags == PACKET_ACK && packet->sequence == probe->sequence) {
        probe->tries = 0;
        request->answers_probe = true;
    }
    return request->answers_probe;
}

bool connections_next_request(Connections *connections, Request *request)
{
    for (int family = 0; family < ADDRESS_FAMILIES; family++)
        while (connections_read_packet(connections, connections->listeners[family], &request->from, &request->packet))
            if (sort_packet(connections, request))
                return true;
    return false;
}

Link *connections_earlier_link(const Connections *connections, Address caller, PlayerId player)
{
    Link *found = NULL;
    for (size_t i = 0; i < connections->connections.count; i++) {
        Connection *connection = connections->connections.items[i];
        Link *link = &connection->link;
        const bool matches = player.proved
                                 ? player_id_equal(link->player, player)
                                 : !link->player.proved && address_same_host(connection->channel.peer, caller);
        if (matches && !connection->outgoing && !connection->abandoned &&
            (!found || link->silent_seconds > found->silent_seconds))
            found = link;
    }
    return found;
}

Link *connections_accept(Connections *connections, const Request *request, PlayerId player)
{
    const Address caller = request->from;
    Connection *connection = connection_add(connections, connections->listeners[caller.family], caller, ACCEPTED);
    if (!connection)
        return NULL;
    connection->link.player = player;
    connection->link.other_engine = !player.proved;
    connection->channel.offers_window = player.proved;
    connection->channel.last_sent = connections_now(connections);
    if (request->answers_probe)
        connection->phase = CONNECTED;
    else
        connections_send_acceptance(connections, caller);
    return &connection->link;
}

void connections_answer(Connections *connections, Address caller, Writer *packet)
{
    const Bytes bytes = packet_finish(packet);
    if (bytes.size && connections->listeners[caller.family])
        connections->sockets.send(connections->sockets.user, connections->listeners[caller.family], caller, bytes);
}
