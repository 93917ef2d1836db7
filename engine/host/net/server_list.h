/* Servers that are being asked about their games, with what each has answered. A socket is open only while answers
 * may come. */
#pragma once

#include "engine/host/net/query.h"
#include "engine/net/dpmaster.h"
#include "engine/ui/ui.h"

enum { MAX_LOCAL_SERVERS = 64, MAX_PUBLIC_SERVERS = 512 };

typedef struct {
    ServerSource source;
    char text[ADDRESS_NAME_SIZE]; /* HOST[:PORT] */
    ServerStatus status;
    Lookup *lookup;
    Address address;
    GameInfo info;
    int ping; /* in milliseconds; negative until it is measured */
    int tries;
    double asked_at;
    bool is_settled; /* nothing more is awaited of it */
} ListedServer;

/* Set `transport`, and zero the rest. */
typedef struct {
    const Transport *transport;

    ARRAY(ListedServer) servers;
    size_t counts[SERVER_SOURCES];
    ServerQuery queries[ADDRESS_FAMILIES];
    bool is_busy;
    unsigned revision; /* rises with each change that a player could see */
} ServerList;

void server_list_free(ServerList *list);
void server_list_clear(ServerList *list, ServerSource source);
/* The server of that source and HOST[:PORT], or NULL. */
ListedServer *server_list_find(const ServerList *list, ServerSource source, const char *text);
/* These do nothing new for a server that the source has already. The second returns NULL if the source is full. */
void server_list_add_name(ServerList *list, ServerSource source, const char *text);
ListedServer *server_list_add_address(ServerList *list, ServerSource source, Address address);
void server_list_update(ServerList *list);

/* Reads either protocol's answer. NetQuake's names no mod. */
bool server_list_read_answer(Packet *packet, GameInfo *info);
