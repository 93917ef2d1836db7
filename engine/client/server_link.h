/* The client's end of the link: writes and sends each kind of message that a client sends to a server. */
#pragma once

#include "engine/base/writer.h"
#include "engine/net/extensions/csqc.h"
#include "engine/net/link.h"
#include "engine/net/messages.h"

enum { SERVER_LINK_MOST_ACKS = 64 };

/* A zeroed one is not connected. */
typedef struct ServerLink {
    Link *link;                           /* NULL in a demo, and when not connected */
    Writer outgoing;                      /* scratch space for one message */
    uint32_t acks[SERVER_LINK_MOST_ACKS]; /* they go with the next moves */
    size_t ack_count;
} ServerLink;

/* These do nothing without a link. */
void server_link_send_command(ServerLink *server, const char *format, ...) PRINTF_LIKE(2, 3);
void server_link_send_moves(ServerLink *server, Protocol protocol, const MoveCommand *moves, size_t count);
/* Notes that the packet which was read last had entity deltas. */
void server_link_acknowledge(ServerLink *server);
/* Returns its size in bytes. */
size_t server_link_send_request(ServerLink *server, const CsqcRequest *request);
/* Tells the server that the client is leaving, and closes the link. */
void server_link_close(ServerLink *server);

void server_link_free(ServerLink *server);
