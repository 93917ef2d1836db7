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

/* The server takes a packet that is never acknowledged for lost, so the last few acknowledgements are repeated. */
void server_link_send_moves(ServerLink *server, Protocol protocol, const MoveCommand *moves, size_t count)
{
    enum { REPEATED_ACKS = 3 };
    server->ack_count = protocol_has_deltas(protocol) ? server->ack_count : 0;
    for (size_t i = 0; i < server->ack_count; i++) {
        writer_u8(&server->outgoing, CLC_ACK_UPDATE);
        writer_u32(&server->outgoing, server->acks[i]);
    }
    const size_t kept = size_min(server->ack_count, REPEATED_ACKS);
    memmove(server->acks, server->acks + server->ack_count - kept, kept * sizeof *server->acks);
    server->ack_count = kept;

    for (size_t i = 0; i < count; i++)
        net_write_move(&server->outgoing, protocol, &moves[i]);
    send_outgoing(server, LINK_UNRELIABLE);
}

size_t server_link_send_request(ServerLink *server, const CsqcRequest *request)
{
    net_write_request(&server->outgoing, request);
    const size_t size = server->outgoing.size;
    send_outgoing(server, LINK_RELIABLE);
    return size;
}

void server_link_acknowledge(ServerLink *server)
{
    if (server->ack_count == SERVER_LINK_MOST_ACKS)
        server_link_send_moves(server, (Protocol){.extensions = PEXT2_REPLACEMENTDELTAS}, NULL, 0);
    if (server->link)
        server->acks[server->ack_count++] = server->link->last_received;
}

void server_link_close(ServerLink *server)
{
    server->ack_count = 0;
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
