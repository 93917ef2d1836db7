#include "engine/net/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>

struct Lookup {
    /* The caller and the thread. The last to let go frees it, since a resolver cannot be interrupted. */
    atomic_int holders;
    Sockets sockets;
    char host[ADDRESS_NAME_SIZE];
    uint16_t port;
    AddressFamily first, last;
    bool found;
    Address address;
};

static void release(Lookup *lookup)
{
    if (atomic_fetch_sub(&lookup->holders, 1) == 1)
        free(lookup);
}

static void resolve(void *context)
{
    Lookup *lookup = context;
    for (AddressFamily family = lookup->first; family <= lookup->last && !lookup->found; family++)
        lookup->found = lookup->sockets.resolve(lookup->sockets.user, lookup->host, family, &lookup->address);
    lookup->address.port = lookup->port;
    release(lookup);
}

Lookup *lookup_start(const Sockets *sockets, const char *text, uint16_t port, const AddressFamily *only, Error *error)
{
    Lookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    atomic_init(&lookup->holders, 2);
    lookup->sockets = *sockets;
    lookup->port = port;
    lookup->first = only ? *only : ADDRESS_IPV4;
    lookup->last = only ? *only : ADDRESS_IPV6;
    if (address_split(text, lookup->host, &lookup->port, error)) {
        if (sockets->run_lookup(sockets->user, lookup->host, resolve, lookup))
            return lookup;
        error_write(error, ERROR_SYSTEM, "%s: no thread could be started to look it up", lookup->host);
    }
    free(lookup);
    return NULL;
}

LookupStatus lookup_poll(Lookup **lookup, Address *address, Error *error)
{
    const Lookup *result = *lookup;
    if (atomic_load(&(*lookup)->holders) > 1)
        return LOOKUP_PENDING;
    const bool found = result->found;
    if (found)
        *address = result->address;
    else
        error_write(error, ERROR_MISSING, "%s: no such host%s", result->host,
                    result->first == result->last ? " in the version of IP that -ip uses" : "");
    lookup_cancel(lookup);
    return found ? LOOKUP_FOUND : LOOKUP_FAILED;
}

void lookup_cancel(Lookup **lookup)
{
    if (*lookup)
        release(*lookup);
    *lookup = NULL;
}
