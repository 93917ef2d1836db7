/* Incoming connections, and the port that they share.
 *
 * NetQuake's sequence numbers start at 0, so a whole signon can be forged without hearing any answer, and would aim the
 * game's updates at a stranger. A caller that has answered no challenge therefore gets only a probe: a reliable piece
 * with a random sequence number, which every engine acknowledges and then drops as a late copy. Nothing else is sent or
 * read until that acknowledgement comes. */
#include "engine/net/connection_state.h"
#include "engine/net/protocol.h"

#include <sodium.h>

enum { MOST_PROBES = 12 };

static const double STALE_SECONDS = 4, PROBE_SECONDS = 0.125;

void connections_stop_listening(Connections *connections)
{
    for (size_t i = 0; i < connections->connections.count; i++)
        if (!connections->connections.items[i]->outgoing)
            connection_hang_up(connections->connections.items[i]);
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

static void send_acceptance(Connection *connection)
{
    Channel *channel = &connection->channel;
    packet_begin_control(&channel->packet, CONTROL_ACCEPT);
    writer_u32(&channel->packet, connection->connections->listening_at[channel->peer.family].port);
    channel_transmit(channel, connections_now(connection->connections));
}

void connection_probe_if_due(Connection *connection)
{
    Channel *channel = &connection->channel;
    const double now = connections_now(connection->connections);
    if (connection->probe.tries == MOST_PROBES || now < channel->last_sent + PROBE_SECONDS * connection->probe.tries)
        return;
    connection->probe.tries++;
    packet_begin(&channel->packet, PACKET_DATA | PACKET_LAST, connection->probe.sequence);
    writer_u8(&channel->packet, SVC_NOP);
    channel_transmit(channel, now);
}

/* The upper half of the numbers lies before the first piece's. */
static void begin_probing(Connection *connection)
{
    connection->probe.sequence = UINT32_MAX - randombytes_uniform(INT32_MAX);
    connection->channel.is_muted = true;
    connection_probe_if_due(connection);
}

static void take_from_caller(Connection *connection, const Packet *packet)
{
    if (connection->channel.is_muted && (packet->flags != PACKET_ACK || packet->sequence != connection->probe.sequence))
        return;
    connection->channel.is_muted = false;
    connection_take_packet(connection, packet);
}

/* Either our answer was lost, or the packet is a late copy, or the program there has started afresh. Then the old
 * connection goes, and its next try gets in. */
static void take_second_call(Connection *connection)
{
    if (connection->phase == ACCEPTED)
        send_acceptance(connection);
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

bool connections_next_request(Connections *connections, Request *request)
{
    for (int family = 0; family < ADDRESS_FAMILIES; family++) {
        while (connections_read_packet(connections, connections->listeners[family], &request->from, &request->packet)) {
            Connection *connection = find_caller(connections, request->from);
            if (request->packet.flags != PACKET_CONTROL) {
                if (connection)
                    take_from_caller(connection, &request->packet);
                else
                    turn_away(connections, request->from);
            } else if (connection && request->packet.control == CONTROL_CONNECT) {
                take_second_call(connection);
            } else {
                return true;
            }
        }
    }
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

Link *connections_accept(Connections *connections, Address caller, PlayerId player)
{
    Connection *connection = connection_add(connections, connections->listeners[caller.family], caller, ACCEPTED);
    if (!connection)
        return NULL;
    connection->link.player = player;
    connection->link.other_engine = !player.proved;
    connection->channel.offers_window = player.proved;
    send_acceptance(connection);
    if (!player.proved)
        begin_probing(connection);
    return &connection->link;
}

void connections_answer(Connections *connections, Address caller, Writer *packet)
{
    const Bytes bytes = packet_finish(packet);
    if (bytes.size && connections->listeners[caller.family])
        connections->sockets.send(connections->sockets.user, connections->listeners[caller.family], caller, bytes);
}
