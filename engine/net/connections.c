/* Carries each connection's messages, keeps it alive, and ends it. */
#include "engine/net/connection_state.h"
#include "engine/net/protocol.h"

#include <stdlib.h>

/* A flood must not keep a frame from ending, or fill memory. */
enum { PACKETS_A_FRAME = 4096, MAX_UNREAD_BYTES = 1 << 20, FAREWELLS = 2 };

static const double REDIAL_SECONDS = 0.75, KEEP_ALIVE_SECONDS = 2, LINGER_SECONDS = 3;

_Static_assert((int)SVC_NOP == (int)CLC_NOP && (int)SVC_DISCONNECT == (int)CLC_DISCONNECT, "they serve both ways");

static void say(Connection *connection, Delivery delivery, uint8_t message)
{
    channel_send(&connection->channel, delivery, (Bytes){&message, 1}, connections_now(connection->connections));
}

void connection_keep_alive(Connection *connection)
{
    say(connection, LINK_UNRELIABLE, SVC_NOP);
}

static bool send_message(Link *link, Delivery delivery, Bytes message)
{
    Connection *connection = (Connection *)link;
    if (connection_is_up(connection))
        channel_send(&connection->channel, delivery, message, connections_now(connection->connections));
    link->last_sent = connection->channel.unreliable.next_out - 1;
    return connection_is_up(connection) && !connection->channel.broken;
}

static LinkStatus receive_message(Link *link, Bytes *message)
{
    Connection *connection = (Connection *)link;
    const LinkStatus status = connection->reading->receive(connection->reading, message);
    link->last_received = connection->reading->last_received;
    if (status != LINK_IDLE)
        return status;
    connection->unread = 0;
    return connection->phase == ENDED ? LINK_CLOSED : LINK_IDLE;
}

static void close_link(Link *link)
{
    Connection *connection = (Connection *)link;
    connection->abandoned = true;
    connection->abandoned_at = connections_now(connection->connections);
    /* A client's own goodbye is unreliable, and if it were lost the player would stand there for minutes. */
    if (!connection_is_up(connection))
        connection->phase = ENDED;
    else if (connection->outgoing)
        say(connection, LINK_RELIABLE, SVC_DISCONNECT);
}

Connection *connection_add(Connections *connections, Socket *socket, Address peer, Phase phase)
{
    Connection *connection = malloc(sizeof *connection);
    Link *arriving, *reading;
    if (!connection || !array_reserve(&connections->connections, connections->connections.count + 1) ||
        !link_create_pair(&arriving, &reading)) {
        free(connection);
        return NULL;
    }
    *connection = (Connection){
        .link = {send_message, receive_message, close_link, connection->name.text},
        .connections = connections,
        .channel = {&connections->sockets, socket, peer, &connections->stats},
        .phase = phase,
        .outgoing = phase == DIALLING,
        .heard_at = connections_now(connections),
        .name = address_text(peer),
        .arriving = arriving,
        .reading = reading,
    };
    connections->connections.items[connections->connections.count++] = connection;
    return connection;
}

static void free_connection(Connection *connection)
{
    const Sockets *sockets = &connection->connections->sockets;
    if (connection->outgoing)
        sockets->close(sockets->user, connection->channel.socket);
    channel_free(&connection->channel);
    connection->arriving->close(connection->arriving);
    connection->reading->close(connection->reading);
    free(connection);
}

void connection_hang_up(Connection *connection)
{
    connection->channel.broken = false;
    for (int i = 0; i < FAREWELLS && connection_is_up(connection); i++)
        say(connection, LINK_UNRELIABLE, SVC_DISCONNECT);
    connection->phase = ENDED;
}

void connections_free(Connections *connections)
{
    connections_stop_listening(connections);
    for (size_t i = 0; i < connections->connections.count; i++) {
        connection_hang_up(connections->connections.items[i]);
        free_connection(connections->connections.items[i]);
    }
    array_free(&connections->connections);
}

void connection_take_packet(Connection *connection, const Packet *packet)
{
    if (connection->unread > MAX_UNREAD_BYTES)
        return;
    connection->phase = CONNECTED;
    connection->link.silent_seconds = 0;
    connection->heard_at = connections_now(connection->connections);
    Bytes message;
    if (channel_receive(&connection->channel, packet, connection->heard_at, &message) && !connection->abandoned) {
        connection->unread += message.size + 1;
        connection->arriving->last_sent = connection->channel.unreliable.next_in - 1;
        connection->channel.broken |= !connection->arriving->send(connection->arriving, LINK_RELIABLE, message);
    }
}

bool connections_read_packet(Connections *connections, Socket *socket, Address *from, Packet *packet)
{
    for (Bytes bytes; socket && connections->packets_left > 0;) {
        if (!connections->sockets.receive(connections->sockets.user, socket, from, &bytes))
            return false;
        connections->packets_left--;
        if (packet_parse(bytes, packet))
            return true;
    }
    return false;
}

void connection_give_up(Connection *connection, const char *reason)
{
    log_line(&connection->connections->log, connection->outgoing ? LOG_ERROR : LOG_INFO, "%s %s", connection->name.text,
             reason);
    connection->connections->lost_server |= connection->outgoing && connection->phase == CONNECTED;
    connection_hang_up(connection);
}

/* Silence is judged as of `read_at`, when the socket was last read, so that our own long load is not held against
 * the peer. */
static void tend(Connection *connection, double read_at)
{
    const Connections *connections = connection->connections;
    Channel *channel = &connection->channel;
    const double time = connections_now(connections);
    const float patience = connection->phase == CONNECTED ? connections->message_timeout : connections->connect_timeout;
    connection->link.silent_seconds = (float)fmax(read_at - connection->heard_at, 0);
    if (connection->abandoned) {
        if (channel_is_flushed(channel) || channel->broken || time - connection->abandoned_at > LINGER_SECONDS)
            connection_hang_up(connection);
    } else if (channel->broken) {
        connection_give_up(connection, "sent too much, or fell too far behind");
    } else if (read_at - connection->heard_at > patience) {
        connection_give_up(connection, connection->phase == CONNECTED ? "timed out" : "did not answer");
    } else if (connection->phase == DIALLING && time - channel->last_sent > REDIAL_SECONDS) {
        connection_ask_to_connect(connection);
    } else if (connection_is_up(connection) && time - channel->last_sent > KEEP_ALIVE_SECONDS) {
        connection_keep_alive(connection);
    }
    if (connection_is_up(connection))
        channel_update(channel, time);
}

void connections_update(Connections *connections)
{
    for (size_t i = connections->connections.count; i-- > 0;) {
        Connection *connection = connections->connections.items[i];
        connections->packets_left = PACKETS_A_FRAME;
        if (connection->outgoing)
            connection_read_dialled(connection);
        if (connection->phase != ENDED)
            tend(connection, connection->outgoing ? connections_now(connections) : connections->port_read_at);
        if (connection->phase == ENDED && connection->abandoned) {
            free_connection(connection);
            array_remove(&connections->connections, i, 1);
        }
    }
    if (connections_are_listening(connections))
        probes_update(connections);
    connections->packets_left = PACKETS_A_FRAME;
    connections->port_read_at = connections_now(connections);
}
