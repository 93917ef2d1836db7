/* All of a program's connections over UDP, as Links: outgoing ones, each with a socket of its own, and incoming
 * ones, which share the port that it listens on. Each frame:
 *
 *     connections_update(connections);
 *     while (connections_next_request(connections, &request))  accept it, or answer it, or neither
 *     read and write the links
 *
 * A link that has been closed lingers here for a moment, to deliver its last messages. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/clock.h"
#include "engine/base/log.h"
#include "engine/net/auth.h"
#include "engine/net/channel.h"

typedef struct Connection Connection;

/* A control packet that came to the port, or the answer to a probe. It is valid until the next one is asked for. */
typedef struct {
    Address from;
    Packet packet;
    bool answers_probe;
} Request;

enum { CONNECTIONS_PROBES = 256 }; /* one more replaces the oldest */

typedef struct {
    Address caller;
    uint32_t sequence;
    int tries; /* 0 if it is unused */
    double due_at;
} Probe;

typedef enum { PASSWORD_NOT_REFUSED, PASSWORD_MISSING, PASSWORD_WRONG } PasswordRefusal;

/* Set the first group of members, and zero the rest. It must not move in memory. */
typedef struct {
    Sockets sockets;
    Clock clock;
    Log log;
    float connect_timeout, message_timeout; /* seconds of silence before a first packet, and after */

    Socket *listeners[ADDRESS_FAMILIES];
    Address listening_at[ADDRESS_FAMILIES];
    ARRAY(Connection *) connections;
    Probe probes[CONNECTIONS_PROBES];
    size_t probes_begun;
    ChannelStats stats;
    int packets_left; /* of this frame's share */
    double port_read_at;
    bool lost_server; /* our server went away without a disconnect message; the owner clears this */

    const char *const *password; /* for a server that asks for one; may be NULL */
    PasswordKey password_key;
    bool gave_password;               /* the owner clears this */
    PasswordRefusal password_refusal; /* the owner clears this */
} Connections;

/* Every link must have been closed. */
void connections_free(Connections *connections);

/* Opens the port in the address's family. */
bool connections_listen(Connections *connections, Address local, Error *error);
bool connections_are_listening(const Connections *connections);
/* Ends the connections that came through the port, at once. */
void connections_stop_listening(Connections *connections);
/* Whether any of them is left. */
bool connections_have_clients(const Connections *connections);

/* The link is silent until the server has answered. If it refuses, or never answers, the link closes, and the reason
 * is in the log. */
Link *connections_connect(Connections *connections, Address local, Address server, const PlayerSecret *player,
                          Error *error);
/* False unless an outgoing link is up. */
bool connections_to_server(const Connections *connections, Address *server);
/* Seconds since that link last received anything, or 0. */
float connections_server_silence(const Connections *connections);

/* Reads the outgoing links' sockets, resends what is due, and gives up on peers that have fallen silent. */
void connections_update(Connections *connections);
/* Reads the port up to the next request. A CONTROL_CONNECT that comes out is from someone new. */
bool connections_next_request(Connections *connections, Request *request);
/* For a client that reconnects: the link with the same authenticated player or, for an unauthenticated client, the
 * unauthenticated link from the same host that has been silent longest. NULL if there is none. */
Link *connections_earlier_link(const Connections *connections, Address caller, PlayerId player);
/* Welcomes a caller whose address may be forged. If it is not, a request that `answers_probe` follows. */
void connections_probe(Connections *connections, Address caller);
/* For a caller that has answered a probe or a challenge. NULL when memory runs out. */
Link *connections_accept(Connections *connections, const Request *request, PlayerId player);
/* Finishes the control packet, and sends it from the port. */
void connections_answer(Connections *connections, Address caller, Writer *packet);
