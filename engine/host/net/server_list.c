#include "engine/host/net/server_list.h"

#include "engine/base/text.h"

/* A long list is asked a few at a time, so that the requests do not queue on the line and add to the pings. */
enum { TRIES = 2, ASKED_AT_ONCE = 64, ASKED_A_FRAME = 4 };

static const double ANSWER_SECONDS = 1, LINGER_SECONDS = 0.25;

void server_list_clear(ServerList *list, ServerSource source)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->servers.count; i++) {
        if (list->servers.items[i].source == source)
            lookup_cancel(&list->servers.items[i].lookup);
        else
            list->servers.items[kept++] = list->servers.items[i];
    }
    list->servers.count = kept;
    list->counts[source] = 0;
    list->revision++;
}

void server_list_free(ServerList *list)
{
    for (size_t i = 0; i < list->servers.count; i++)
        lookup_cancel(&list->servers.items[i].lookup);
    array_free(&list->servers);
    for (int family = 0; family < ADDRESS_FAMILIES; family++) {
        query_end(&list->queries[family], list->transport);
        writer_free(&list->queries[family].packet);
    }
}

ListedServer *server_list_find(const ServerList *list, ServerSource source, const char *text)
{
    for (size_t i = 0; i < list->servers.count; i++)
        if (list->servers.items[i].source == source && text_equal_fold(list->servers.items[i].text, text))
            return &list->servers.items[i];
    return NULL;
}

static ListedServer *add(ServerList *list, ServerSource source, const char *text)
{
    ListedServer *server = array_add(&list->servers, 1);
    if (!server)
        return NULL;
    *server = (ListedServer){source, .status = SERVER_ASKED, .ping = -1};
    text_copy(server->text, sizeof server->text, text);
    list->counts[source]++;
    list->revision++;
    list->is_busy = true;
    return server;
}

static void settle(ServerList *list, ListedServer *server, ServerStatus unless_answered)
{
    server->is_settled = true;
    if (server->status != SERVER_ANSWERED)
        server->status = unless_answered;
    list->revision++;
}

void server_list_add_name(ServerList *list, ServerSource source, const char *text)
{
    ListedServer *server = server_list_find(list, source, text) ? NULL : add(list, source, text);
    if (!server)
        return;
    Error error;
    server->lookup = transport_look_up(list->transport, text, list->transport->port, &error);
    if (!server->lookup)
        settle(list, server, SERVER_UNKNOWN);
}

ListedServer *server_list_add_address(ServerList *list, ServerSource source, Address address)
{
    if (list->counts[source] >= (source == SERVER_PUBLIC ? MAX_PUBLIC_SERVERS : MAX_LOCAL_SERVERS))
        return NULL;
    for (size_t i = 0; i < list->servers.count; i++)
        if (list->servers.items[i].source == source && address_equal(list->servers.items[i].address, address))
            return &list->servers.items[i];
    ListedServer *server = add(list, source, address_text(address).text);
    if (server)
        server->address = address;
    return server;
}

bool server_list_read_answer(Packet *packet, GameInfo *info)
{
    Reader *in = &packet->body;
    if (packet->control == CONTROL_TEXT)
        return dpmaster_read_info(in, info);
    *info = (GameInfo){0};
    reader_text(in); /* its own idea of its address */
    game_info_set_text(info->name, reader_text(in));
    game_info_set_text(info->map, reader_text(in));
    info->players = reader_u8(in);
    info->slots = reader_u8(in);
    return packet->control == CONTROL_SERVER && reader_u8(in) == CONTROL_VERSION;
}

static void take_answer(void *user, Address from, Packet *packet)
{
    ServerList *list = user;
    GameInfo info;
    if (!server_list_read_answer(packet, &info))
        return;
    for (size_t i = 0; i < list->servers.count; i++) {
        ListedServer *server = &list->servers.items[i];
        if (!server->tries || server->is_settled || !address_equal(server->address, from))
            continue;
        if (server->ping < 0)
            server->ping = (int)lround(1000 * (transport_time(list->transport) - server->asked_at));
        if (info.mod[0] || !server->info.mod[0])
            server->info = info;
        server->status = SERVER_ANSWERED;
        list->revision++;
    }
}

/* Older engines know only NetQuake's request, and only dpmaster's answer names the mod, so both are sent. */
static void ask(ServerList *list, ListedServer *server)
{
    ServerQuery *query = &list->queries[server->address.family];
    const Transport *transport = list->transport;
    Error error;
    dpmaster_write_getinfo(&query->packet);
    query->to = server->address;
    if (query->socket) {
        query_send(query, transport, INFINITY);
    } else if (!query_start_from(query, transport, transport_local_address(transport, (Address){query->to.family}),
                                 INFINITY, &error)) {
        settle(list, server, SERVER_SILENT);
        return;
    }
    packet_begin_control(&query->packet, CONTROL_ASK_SERVER);
    packet_write_mark(&query->packet);
    query_send(query, transport, INFINITY);
    server->tries++;
    server->asked_at = transport_time(transport);
}

/* Returns whether it is time to ask that server. */
static bool tend(ServerList *list, ListedServer *server, double now)
{
    Error error;
    if (server->lookup && lookup_poll(&server->lookup, &server->address, &error) == LOOKUP_FAILED)
        settle(list, server, SERVER_UNKNOWN);
    if (server->lookup || server->is_settled)
        return false;
    const bool has_answered = server->ping >= 0;
    if (server->tries &&
        now < server->asked_at + (has_answered ? server->ping / 1000.0 + LINGER_SECONDS : ANSWER_SECONDS))
        return false;
    if (has_answered || server->tries == TRIES)
        settle(list, server, SERVER_SILENT);
    return !server->is_settled;
}

void server_list_update(ServerList *list)
{
    if (!list->is_busy)
        return;
    for (int family = 0; family < ADDRESS_FAMILIES; family++)
        query_update(&list->queries[family], list->transport, 0, take_answer, list);
    const double now = transport_time(list->transport);
    int asked = 0, awaited = 0;
    list->is_busy = false;
    for (size_t i = 0; i < list->servers.count; i++) {
        ListedServer *server = &list->servers.items[i];
        if (tend(list, server, now) && asked < ASKED_A_FRAME && awaited < ASKED_AT_ONCE) {
            ask(list, server);
            asked++;
        }
        awaited += server->tries && !server->is_settled;
        list->is_busy |= !server->is_settled;
    }
    for (int family = 0; family < ADDRESS_FAMILIES && !list->is_busy; family++)
        query_end(&list->queries[family], list->transport);
}
