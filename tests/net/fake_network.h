/* A network in memory, with a clock of its own. Nothing that is sent on it leaves the process. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/clock.h"
#include "engine/base/random.h"
#include "engine/base/writer.h"
#include "engine/net/sockets.h"

typedef struct {
    Address from;
    double arrives_at;
    Writer bytes;
} FakePacket;

typedef struct {
    void (*job)(void *context);
    void *context;
} FakeLookup;

/* Starts zeroed: a perfect line. */
typedef struct {
    double now;
    float loss, repeats;  /* shares of the packets */
    double delay, jitter; /* seconds; jitter reorders */
    Random random;
    void (*tap)(void *user, Address from, Bytes packet); /* sees all that is sent; may be NULL */
    void *tap_user;
    bool holds_lookups; /* until fake_network_finish_lookups */
    ARRAY(FakeLookup) lookups;
    ARRAY(Socket *) sockets;
    size_t opened, sent, dropped, repeated, reordered, largest_packet;
} FakeNetwork;

/* Machine N is at 10.0.0.N and fd00::N, and is called "hostN". It must not move. */
typedef struct {
    FakeNetwork *network;
    uint8_t number;
    bool muted; /* all that it sends is lost */
} FakeMachine;

Sockets fake_sockets(FakeMachine *machine);
Address fake_address(uint8_t number, AddressFamily family, uint16_t port);
Clock fake_clock(FakeNetwork *network);
/* Drops a tenth of the packets, repeats a twentieth, and delays each by 30 to 90 ms. */
void fake_network_spoil(FakeNetwork *network);
void fake_network_finish_lookups(FakeNetwork *network);
/* Fails if a socket is still open. */
void fake_network_free(FakeNetwork *network);
