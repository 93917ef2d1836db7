/* UDP, as the platform supplies it. A test supplies a network of its own; with a zeroed Sockets there is none. */
#pragma once

#include "engine/net/address.h"

/* The most that a packet's header can state. */
enum { SOCKET_MAX_PACKET = 65535 };

typedef struct Socket Socket;

typedef struct {
    void *user;
    /* Finds the address, in one family, of a name or a number. A name may take seconds. Any thread may call it. */
    bool (*resolve)(void *user, const char *host, AddressFamily family, Address *address);
    /* The socket may broadcast, and never blocks. */
    Socket *(*open)(void *user, Address local, Error *error);
    void (*close)(void *user, Socket *socket);
    /* A packet that cannot be sent is lost, as any may be. */
    void (*send)(void *user, Socket *socket, Address to, Bytes packet);
    /* False if nothing is waiting. The bytes stay valid until the next call for this socket, or its closing. */
    bool (*receive)(void *user, Socket *socket, Address *from, Bytes *packet);
    /* Calls `job`, which resolves `host`: at once for a number, and for a name on a thread that nobody waits for.
     * False if it will never be called. */
    bool (*run_lookup)(void *user, const char *host, void (*job)(void *context), void *context);
    /* Writes up to `capacity` of this machine's IPv4 addresses, and returns how many. It may be NULL. */
    size_t (*own_addresses)(void *user, Address *addresses, size_t capacity);
} Sockets;
