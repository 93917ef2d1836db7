/* Finds servers for the Join page and `slist`: on the local network, in servers.txt, and from the master servers. */
#pragma once

#include "engine/host/net/masters.h"
#include "engine/host/net/server_list.h"

typedef struct {
    const Transport *transport;
    const char *const *user_root; /* the folder may be NULL */

    const char *master_names; /* cvar */
    ServerList list;
    Lookup *lookup; /* of the one host that `slist` named */
    ServerQuery search;
    Masters masters;
    ServerQuery master_queries[MAX_MASTERS];
    size_t master_count, servers_read;
    bool has_asked_masters, has_heard_master, was_cut_short;
    bool owes_report[SERVER_SOURCES];
} ServerBrowser;

bool server_browser_declare(ServerBrowser *browser, Console *console);
void server_browser_free(ServerBrowser *browser);
void server_browser_update(ServerBrowser *browser);

/* Searches the local network, and asks the favourite and recent servers. */
void server_browser_search(ServerBrowser *browser);
void server_browser_ask_masters(ServerBrowser *browser);
bool server_browser_is_searching(const ServerBrowser *browser, ServerSource source);

void server_browser_add_recent(const ServerBrowser *browser, const char *address);
void server_browser_set_favourite(ServerBrowser *browser, const char *address, bool is_favourite);
/* The address of a server that the last search of the local network found, by its `hostname`. */
bool server_browser_find(const ServerBrowser *browser, const char *name, Address *address);
