/* Finds a host's address without holding up the caller. */
#pragma once

#include "engine/net/sockets.h"

typedef struct Lookup Lookup;

typedef enum { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } LookupStatus;

/* `text` is HOST[:PORT], and `port` serves if it names none. With `only`, no other family is tried.
 * NULL if the text is not an address, or the look-up cannot start. */
Lookup *lookup_start(const Sockets *sockets, const char *text, uint16_t port, const AddressFamily *only, Error *error);
/* Once the look-up is over, this frees it and sets `*lookup` to NULL. */
LookupStatus lookup_poll(Lookup **lookup, Address *address, Error *error);
/* Never waits. Sets `*lookup` to NULL, which it may already be. */
void lookup_cancel(Lookup **lookup);
