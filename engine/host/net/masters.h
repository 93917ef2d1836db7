/* The master servers that `net_masters` names, and the look-up of their addresses. */
#pragma once

#include "engine/host/net/transport.h"

enum { MAX_MASTERS = 8 };

/* Starts zeroed. */
typedef struct {
    Lookup *lookups[MAX_MASTERS];
    Address addresses[MAX_MASTERS]; /* the port is 0 until one is found */
} Masters;

/* Forgets the old ones. `names` stand between spaces. A failure is logged, here and in masters_next_found. */
void masters_look_up(Masters *masters, const Transport *transport, const char *names);
/* Gives each master once, when its address has been found. */
bool masters_next_found(Masters *masters, const Transport *transport, Address *address);
bool masters_are_pending(const Masters *masters);
/* The master at that host, whatever its port, or NULL. */
const Address *masters_find(const Masters *masters, Address address);
void masters_clear(Masters *masters);
