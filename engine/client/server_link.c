#include "engine/client/server_link.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/console/console.h"

static void send_outgoing(ServerLink *server, Delivery delivery)
{
    /* A link that has failed says so when it is next read. */
    if (server->link && server->outgoing.failed)
        server->link->short_of_memory = true;
    else if (server->link)
        (void)server->link->send(server->link, delivery, writer_bytes(&server->outgoing));
    writer_clear(&server->outgoing);
}

void server_link_send_command(ServerLink *server, const char *format, ...)
{
    char line[COMMAND_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    writer_u8(&server->outgoing, CLC_COMMAND);
    char spelled[COMMAND_LINE_SIZE];
    const bool spells = server->link && server->link->other_engine;
    writer_text(&server->outgoing, spells ? charset_for_other_engines(spelled, sizeof spelled, line) : line);
    send_outgoing(server, LINK_RELIABLE);
}

void server_link_send_move(ServerLink *server, Protocol protocol, const MoveCommand *move)
{
    net_write_move(&server->outgoing, protocol, move);
    send_outgoing(server, LINK_UNRELIABLE);
}

void server_link_send_numbered_moves(ServerLink *server, const NumberedMoves *moves)
{
    net_write_numbered_moves(&server->outgoing, moves);
    send_outgoing(server, LINK_UNRELIABLE);
}

void server_link_close(ServerLink *server)
{
    if (!server->link)
        return;
    writer_u8(&server->outgoing, CLC_DISCONNECT);
    send_outgoing(server, LINK_UNRELIABLE);
    server->link->close(server->link);
    server->link = NULL;
}

void server_link_free(ServerLink *server)
{
    writer_free(&server->outgoing);
}
