/* The search for servers on the local network (`slist`). The socket is open only while answers may come. */
#pragma once

#include "engine/host/net/query.h"

enum { SERVER_BROWSER_MAX_SERVERS = 64, SERVER_BROWSER_NAME_SIZE = 64 };

typedef struct {
    Address address;
    char name[SERVER_BROWSER_NAME_SIZE], map[SERVER_BROWSER_NAME_SIZE];
    int players, slots;
} FoundServer;

typedef struct {
    const Transport *transport;

    ServerQuery search;
    FoundServer servers[SERVER_BROWSER_MAX_SERVERS];
    size_t server_count;
} ServerBrowser;

bool server_browser_declare(ServerBrowser *browser, Console *console);
void server_browser_free(ServerBrowser *browser);
void server_browser_update(ServerBrowser *browser);
/* The address of a server that the last search found, by its `hostname`. */
bool server_browser_find(const ServerBrowser *browser, const char *name, Address *address);
