/* The search for servers on the local network (`slist`). The socket is open only while answers may come. */
#pragma once

#include "engine/host/net/query.h"

enum { INQUIRY_MAX_SERVERS = 64, INQUIRY_NAME_SIZE = 64 };

typedef struct {
    Address address;
    char name[INQUIRY_NAME_SIZE], map[INQUIRY_NAME_SIZE];
    int players, slots;
} FoundServer;

/* Starts zeroed. */
typedef struct {
    Query search;
    FoundServer servers[INQUIRY_MAX_SERVERS];
    size_t server_count;
} Inquiry;

bool inquiry_declare(Host *host);
void inquiry_free(Inquiry *inquiry, const Sockets *sockets);
void inquiry_update(Host *host);
/* The address of a server that the last search found, by its `hostname`. */
bool inquiry_find(const Inquiry *inquiry, const char *name, Address *address);
