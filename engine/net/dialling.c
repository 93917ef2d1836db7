/* Outgoing connections: the request, the challenge and the server's verdict. */
#include "engine/net/connection_state.h"

static Connection *find_server(const Connections *connections)
{
    for (size_t i = 0; i < connections->connections.count; i++) {
        Connection *connection = connections->connections.items[i];
        if (connection->outgoing && !connection->abandoned && connection_is_up(connection))
            return connection;
    }
    return NULL;
}

bool connections_to_server(const Connections *connections, Address *server)
{
    const Connection *connection = find_server(connections);
    if (connection)
        *server = connection->channel.peer;
    return connection != NULL;
}

float connections_server_silence(const Connections *connections)
{
    const Connection *connection = find_server(connections);
    return connection ? connection->link.silent_seconds : 0;
}

static void end_for_password(Connection *connection, PasswordRefusal refusal)
{
    log_error(&connection->connections->log, "%s %s", connection->name.text,
              refusal == PASSWORD_WRONG ? "refused: the password is wrong" : "needs a password, in join_password");
    connection->connections->password_refusal = refusal;
    connection->phase = ENDED;
}

/* Ends the connection if it cannot. */
static bool prove_password(Connection *connection, Writer *packet)
{
    Connections *connections = connection->connections;
    Error error;
    if (!connections->password || !**connections->password) {
        end_for_password(connection, PASSWORD_MISSING);
    } else if (!password_key_derive(&connections->password_key, *connections->password, connection->salt, &error)) {
        log_error(&connections->log, "%s: %s", connection->name.text, error.text);
        connection->phase = ENDED;
    } else {
        connections->gave_password = true;
        auth_write_password(&connections->password_key, &connection->challenge, auth_player_id(&connection->player),
                            packet);
    }
    return connection->phase != ENDED;
}

void connection_ask_to_connect(Connection *connection)
{
    Writer *packet = &connection->channel.packet;
    packet_begin_control(packet, CONTROL_CONNECT);
    packet_write_mark(packet);
    packet_write_own_mark(packet);
    if (connection->was_challenged) {
        writer_put(packet, &connection->challenge, sizeof connection->challenge);
        auth_write_player(&connection->player, &connection->challenge, packet);
    }
    if (!connection->needs_password || prove_password(connection, packet))
        channel_transmit(&connection->channel, connections_now(connection->connections));
}

Link *connections_connect(Connections *connections, Address local, Address server, const PlayerSecret *player,
                          Error *error)
{
    Socket *socket = connections->sockets.open(connections->sockets.user, local, error);
    if (!socket)
        return NULL;
    Connection *old = find_server(connections), *connection = connection_add(connections, socket, server, DIALLING);
    if (!connection) {
        connections->sockets.close(connections->sockets.user, socket);
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    /* A server that knows who we are keeps our body for the new connection, unless we say farewell. */
    if (old && old->was_challenged && address_equal(old->channel.peer, server) &&
        memcmp(&old->player, player, sizeof *player) == 0)
        for (; old; old = find_server(connections)) /* in split screen, the others join again too */
            old->phase = ENDED;
    connection->player = *player;
    connection_ask_to_connect(connection);
    return &connection->link;
}

/* Only the first is answered at once, so a server cannot make us derive key after key. */
static void take_challenge(Connection *connection, Reader *in)
{
    const bool is_first = !connection->was_challenged;
    memcpy(&connection->challenge, reader_take(in, CHALLENGE_BYTES), CHALLENGE_BYTES);
    memcpy(connection->salt, reader_take(in, SALT_BYTES), SALT_BYTES);
    connection->needs_password = reader_remaining(in) > 0 && reader_u8(in) == 1;
    connection->was_challenged = true;
    if (is_first)
        connection_ask_to_connect(connection);
}

static void take_verdict(Connection *connection, Packet *packet)
{
    if (packet->control == CONTROL_REJECT) {
        const char *reason = reader_text(&packet->body);
        log_error(&connection->connections->log, "%s refused: %.*s", connection->name.text, (int)strcspn(reason, "\n"),
                  reason);
        connection->phase = ENDED;
    } else if (packet->control == CONTROL_CHALLENGE &&
               reader_remaining(&packet->body) >= CHALLENGE_BYTES + SALT_BYTES) {
        take_challenge(connection, &packet->body);
    } else if (packet->control == CONTROL_WRONG_PASSWORD && connection->needs_password) {
        end_for_password(connection, PASSWORD_WRONG);
    } else if (packet->control == CONTROL_ACCEPT) {
        const uint16_t port = (uint16_t)reader_u32(&packet->body);
        connection->channel.peer.port = port ? port : connection->channel.peer.port;
        connection->phase = ACCEPTED;
        connection->link.other_engine = !connection->was_challenged;
        connection->channel.offers_window = connection->was_challenged;
        connection->heard_at = connections_now(connection->connections);
        /* Older servers go on from a new port, which our NAT lets through only once we have sent to it. */
        connection_keep_alive(connection);
    }
}

void connection_read_dialled(Connection *connection)
{
    Address *server = &connection->channel.peer;
    Address from;
    Packet packet;
    while (connection->phase != ENDED &&
           connections_read_packet(connection->connections, connection->channel.socket, &from, &packet)) {
        const bool is_control = packet.flags == PACKET_CONTROL;
        /* The port that a server names is not the one that we see if its router forwards another. */
        if (connection->phase == ACCEPTED && !is_control && address_same_host(from, *server))
            server->port = from.port;
        if (!address_equal(from, *server))
            continue;
        if (connection->phase == DIALLING)
            take_verdict(connection, &packet);
        else if (!is_control)
            connection_take_packet(connection, &packet);
        else if (packet.control == CONTROL_NOT_CONNECTED && !connection->abandoned)
            connection_give_up(connection, "no longer has this connection: the server may have been started again");
    }
}
