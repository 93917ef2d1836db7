#include "engine/net/connections.h"

#include "engine/net/protocol.h"

#include <stdlib.h>

/* A flood must not keep a frame from ending, or fill memory. */
enum { PACKETS_A_FRAME = 4096, MAX_UNREAD_BYTES = 1 << 20, FAREWELLS = 2 };

static const double REDIAL_SECONDS = 0.75, KEEP_ALIVE_SECONDS = 2, LINGER_SECONDS = 3, STALE_SECONDS = 4;

_Static_assert((int)SVC_NOP == (int)CLC_NOP && (int)SVC_DISCONNECT == (int)CLC_DISCONNECT, "they serve both ways");
static const uint8_t nothing = SVC_NOP, farewell = SVC_DISCONNECT;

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

static double now(const Connections *connections)
{
    return clock_seconds(&connections->clock);
}

static void say(Connection *connection, Delivery delivery, const uint8_t *message)
{
    channel_send(&connection->channel, delivery, (Bytes){message, 1}, now(connection->connections));
}

static bool is_up(const Connection *connection)
{
    return connection->phase == ACCEPTED || connection->phase == CONNECTED;
}

static bool send_message(Link *link, Delivery delivery, Bytes message)
{
    Connection *connection = (Connection *)link;
    if (is_up(connection))
        channel_send(&connection->channel, delivery, message, now(connection->connections));
    link->last_sent = connection->channel.unreliable.next_out - 1;
    return is_up(connection) && !connection->channel.broken;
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
    connection->abandoned_at = now(connection->connections);
    /* A client's own goodbye is unreliable, and if it were lost the player would stand there for minutes. */
    if (!is_up(connection))
        connection->phase = ENDED;
    else if (connection->outgoing)
        say(connection, LINK_RELIABLE, &farewell);
}

static Connection *add_connection(Connections *connections, Socket *socket, Address peer, Phase phase)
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
        .heard_at = now(connections),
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

/* For when there is no time to wait for an acknowledgement. */
static void hang_up(Connection *connection)
{
    connection->channel.broken = false;
    for (int i = 0; i < FAREWELLS && is_up(connection); i++)
        say(connection, LINK_UNRELIABLE, &farewell);
    connection->phase = ENDED;
}

void connections_stop_listening(Connections *connections)
{
    for (size_t i = 0; i < connections->connections.count; i++)
        if (!connections->connections.items[i]->outgoing)
            hang_up(connections->connections.items[i]);
    for (int family = 0; family < ADDRESS_FAMILIES; family++) {
        if (connections->listeners[family])
            connections->sockets.close(connections->sockets.user, connections->listeners[family]);
        connections->listeners[family] = NULL;
    }
}

void connections_free(Connections *connections)
{
    connections_stop_listening(connections);
    for (size_t i = 0; i < connections->connections.count; i++) {
        hang_up(connections->connections.items[i]);
        free_connection(connections->connections.items[i]);
    }
    array_free(&connections->connections);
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
        if (!connections->connections.items[i]->outgoing && is_up(connections->connections.items[i]))
            return true;
    return false;
}

static Connection *find_server(const Connections *connections)
{
    for (size_t i = 0; i < connections->connections.count; i++) {
        Connection *connection = connections->connections.items[i];
        if (connection->outgoing && !connection->abandoned && is_up(connection))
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

static void ask_to_connect(Connection *connection)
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
        channel_transmit(&connection->channel, now(connection->connections));
}

Link *connections_connect(Connections *connections, Address local, Address server, const PlayerSecret *player,
                          Error *error)
{
    Socket *socket = connections->sockets.open(connections->sockets.user, local, error);
    if (!socket)
        return NULL;
    Connection *old = find_server(connections), *connection = add_connection(connections, socket, server, DIALLING);
    if (!connection) {
        connections->sockets.close(connections->sockets.user, socket);
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    /* A server that knows who we are keeps our body for the new connection, unless we say farewell. */
    if (old && old->was_challenged && address_equal(old->channel.peer, server))
        old->phase = ENDED;
    connection->player = *player;
    ask_to_connect(connection);
    return &connection->link;
}

static void take_packet(Connection *connection, const Packet *packet)
{
    if (connection->unread > MAX_UNREAD_BYTES)
        return;
    connection->phase = CONNECTED;
    connection->link.silent_seconds = 0;
    connection->heard_at = now(connection->connections);
    Bytes message;
    if (channel_receive(&connection->channel, packet, connection->heard_at, &message) && !connection->abandoned) {
        connection->unread += message.size + 1;
        connection->arriving->last_sent = connection->channel.unreliable.next_in - 1;
        connection->channel.broken |= !connection->arriving->send(connection->arriving, LINK_RELIABLE, message);
    }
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
        ask_to_connect(connection);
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
        connection->heard_at = now(connection->connections);
        /* Older servers go on from a new port, which our NAT lets through only once we have sent to it. */
        say(connection, LINK_UNRELIABLE, &nothing);
    }
}

static bool read_packet(Connections *connections, Socket *socket, Address *from, Packet *packet)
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

static void give_up(Connection *connection, const char *reason)
{
    log_line(&connection->connections->log, connection->outgoing ? LOG_ERROR : LOG_INFO, "%s %s", connection->name.text,
             reason);
    connection->connections->lost_server |= connection->outgoing && connection->phase == CONNECTED;
    hang_up(connection);
}

static void read_dialled(Connection *connection)
{
    Address *server = &connection->channel.peer;
    Address from;
    Packet packet;
    while (connection->phase != ENDED &&
           read_packet(connection->connections, connection->channel.socket, &from, &packet)) {
        const bool is_control = packet.flags == PACKET_CONTROL;
        /* The port that a server names is not the one that we see if its router forwards another. */
        if (connection->phase == ACCEPTED && !is_control && address_same_host(from, *server))
            server->port = from.port;
        if (!address_equal(from, *server))
            continue;
        if (connection->phase == DIALLING)
            take_verdict(connection, &packet);
        else if (!is_control)
            take_packet(connection, &packet);
        else if (packet.control == CONTROL_NOT_CONNECTED && !connection->abandoned)
            give_up(connection, "no longer has this connection: the server may have been started again");
    }
}

/* Silence is judged as of `read_at`, when the socket was last read, so that our own long load is not held against
 * the peer. */
static void tend(Connection *connection, double read_at)
{
    const Connections *connections = connection->connections;
    Channel *channel = &connection->channel;
    const double time = now(connections);
    const float patience = connection->phase == CONNECTED ? connections->message_timeout : connections->connect_timeout;
    connection->link.silent_seconds = (float)fmax(read_at - connection->heard_at, 0);
    if (connection->abandoned) {
        if (channel_is_flushed(channel) || channel->broken || time - connection->abandoned_at > LINGER_SECONDS)
            hang_up(connection);
    } else if (channel->broken) {
        give_up(connection, "sent too much, or fell too far behind");
    } else if (read_at - connection->heard_at > patience) {
        give_up(connection, connection->phase == CONNECTED ? "timed out" : "did not answer");
    } else if (connection->phase == DIALLING && time - channel->last_sent > REDIAL_SECONDS) {
        ask_to_connect(connection);
    } else if (is_up(connection) && time - channel->last_sent > KEEP_ALIVE_SECONDS) {
        say(connection, LINK_UNRELIABLE, &nothing);
    }
    if (is_up(connection))
        channel_update(channel, time);
}

void connections_update(Connections *connections)
{
    for (size_t i = connections->connections.count; i-- > 0;) {
        Connection *connection = connections->connections.items[i];
        connections->packets_left = PACKETS_A_FRAME;
        if (connection->outgoing)
            read_dialled(connection);
        if (connection->phase != ENDED)
            tend(connection, connection->outgoing ? now(connections) : connections->port_read_at);
        if (connection->phase == ENDED && connection->abandoned) {
            free_connection(connection);
            array_remove(&connections->connections, i, 1);
        }
    }
    connections->packets_left = PACKETS_A_FRAME;
    connections->port_read_at = now(connections);
}

static Connection *find_caller(const Connections *connections, Address address)
{
    for (size_t i = 0; i < connections->connections.count; i++) {
        Connection *connection = connections->connections.items[i];
        if (!connection->outgoing && is_up(connection) && address_equal(connection->channel.peer, address))
            return connection;
    }
    return NULL;
}

static void send_acceptance(Connection *connection)
{
    Channel *channel = &connection->channel;
    packet_begin_control(&channel->packet, CONTROL_ACCEPT);
    writer_u32(&channel->packet, connection->connections->listening_at[channel->peer.family].port);
    channel_transmit(channel, now(connection->connections));
}

/* Either our answer was lost, or the packet is a late copy, or the program there has started afresh. Then the old
 * connection goes, and its next try gets in. */
static void take_second_call(Connection *connection)
{
    if (connection->phase == ACCEPTED)
        send_acceptance(connection);
    else if (connection->abandoned || now(connection->connections) - connection->heard_at > STALE_SECONDS)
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
        while (read_packet(connections, connections->listeners[family], &request->from, &request->packet)) {
            Connection *connection = find_caller(connections, request->from);
            if (request->packet.flags != PACKET_CONTROL) {
                if (connection)
                    take_packet(connection, &request->packet);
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
    Connection *connection = add_connection(connections, connections->listeners[caller.family], caller, ACCEPTED);
    if (!connection)
        return NULL;
    connection->link.player = player;
    connection->link.other_engine = !player.proved;
    send_acceptance(connection);
    return &connection->link;
}

void connections_answer(Connections *connections, Address caller, Writer *packet)
{
    const Bytes bytes = packet_finish(packet);
    if (bytes.size && connections->listeners[caller.family])
        connections->sockets.send(connections->sockets.user, connections->listeners[caller.family], caller, bytes);
}
