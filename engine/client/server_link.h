/* The client's end of the link: writes and sends each kind of message that a client sends to a server. */
#pragma once

#include "engine/base/writer.h"
#include "engine/net/link.h"
#include "engine/net/messages.h"
#include "engine/net/prediction.h"

/* A zeroed one is not connected. */
typedef struct {
    Link *link;      /* NULL in a demo, and when not connected */
    Writer outgoing; /* scratch space for one message */
} ServerLink;

/* These do nothing without a link. */
void server_link_send_command(ServerLink *server, const char *format, ...) PRINTF_LIKE(2, 3);
void server_link_send_move(ServerLink *server, Protocol protocol, const MoveCommand *move);
void server_link_send_numbered_moves(ServerLink *server, const NumberedMoves *moves);
/* Tells the server that the client is leaving, and closes the link. */
void server_link_close(ServerLink *server);

void server_link_free(ServerLink *server);
