#include "tests/net/fake_network.h"

#include "engine/base/text.h"
#include "tests/support/test.h"

#include <string.h>

enum { FIRST_FREE_PORT = 40000 };

struct Socket {
    Address address;
    ARRAY(FakePacket) waiting; /* in order of arrival */
    Writer taken;
};

Address fake_address(uint8_t number, AddressFamily family, uint16_t port)
{
    return family == ADDRESS_IPV4 ? (Address){family, {10, 0, 0, number}, .port = port}
                                  : (Address){family, {0xFD, [15] = number}, .port = port};
}

static bool resolve(void *user, const char *host, AddressFamily family, Address *address)
{
    const char *start = text_starts(host, "host") ? "host" : family == ADDRESS_IPV4 ? "10.0.0." : "fd00::";
    if (text_starts(host, start))
        *address = fake_address((uint8_t)text_to_int(host + strlen(start)), family, 0);
    return text_starts(host, start);
}

static Socket *open_socket(void *user, Address local, Error *error)
{
    const FakeMachine *machine = user;
    FakeNetwork *network = machine->network;
    const uint16_t port = local.port ? local.port : (uint16_t)(FIRST_FREE_PORT + network->opened);
    const Address address = fake_address(machine->number, local.family, port);
    for (size_t i = 0; i < network->sockets.count; i++) {
        if (address_equal(network->sockets.items[i]->address, address)) {
            error_write(error, ERROR_SYSTEM, "another program has that port");
            return NULL;
        }
    }
    Socket *socket = calloc(1, sizeof *socket);
    assert_non_null(socket);
    assert_true(array_push(&network->sockets, socket));
    socket->address = address;
    network->opened++;
    return socket;
}

static void close_socket(void *user, Socket *socket)
{
    FakeNetwork *network = ((FakeMachine *)user)->network;
    size_t place = 0;
    while (network->sockets.items[place] != socket)
        place++;
    array_remove(&network->sockets, place, 1);
    for (size_t i = 0; i < socket->waiting.count; i++)
        writer_free(&socket->waiting.items[i].bytes);
    array_free(&socket->waiting);
    writer_free(&socket->taken);
    free(socket);
}

static void post(FakeNetwork *network, const Socket *from, Socket *to, Bytes bytes)
{
    FakePacket packet = {from->address,
                         network->now + network->delay + network->jitter * random_unit(&network->random)};
    writer_put(&packet.bytes, bytes.data, bytes.size);
    size_t place = to->waiting.count;
    assert_non_null(array_add(&to->waiting, 1));
    FakePacket *waiting = to->waiting.items;
    for (; place > 0 && waiting[place - 1].arrives_at > packet.arrives_at; place--) {
        network->reordered += address_equal(waiting[place - 1].from, packet.from);
        waiting[place] = waiting[place - 1];
    }
    waiting[place] = packet;
}

static void send_packet(void *user, Socket *socket, Address to, Bytes bytes)
{
    FakeNetwork *network = ((FakeMachine *)user)->network;
    if (network->tap)
        network->tap(network->tap_user, socket->address, bytes);
    const bool lost = random_unit(&network->random) < network->loss || ((FakeMachine *)user)->muted;
    const bool repeated = !lost && random_unit(&network->random) < network->repeats;
    const bool to_all = address_same_host(to, address_broadcast(to.family, 0));
    network->sent++;
    network->dropped += lost;
    network->repeated += repeated;
    network->largest_packet = size_max(network->largest_packet, bytes.size);
    for (size_t i = 0; i < network->sockets.count && !lost; i++) {
        Socket *other = network->sockets.items[i];
        if (other->address.port != to.port || other->address.family != to.family ||
            !(to_all || address_same_host(other->address, to)))
            continue;
        for (int copies = 1 + repeated; copies > 0; copies--)
            post(network, socket, other, bytes);
    }
}

static bool receive_packet(void *user, Socket *socket, Address *from, Bytes *bytes)
{
    if (socket->waiting.count == 0 || socket->waiting.items[0].arrives_at > ((FakeMachine *)user)->network->now)
        return false;
    writer_free(&socket->taken);
    socket->taken = socket->waiting.items[0].bytes;
    *from = socket->waiting.items[0].from;
    *bytes = writer_bytes(&socket->taken);
    array_remove(&socket->waiting, 0, 1);
    return true;
}

static bool run_lookup(void *user, const char *host, void (*job)(void *context), void *context)
{
    FakeNetwork *network = ((FakeMachine *)user)->network;
    if (network->holds_lookups)
        return array_push(&network->lookups, (FakeLookup){job, context});
    job(context);
    return true;
}

void fake_network_finish_lookups(FakeNetwork *network)
{
    for (size_t i = 0; i < network->lookups.count; i++)
        network->lookups.items[i].job(network->lookups.items[i].context);
    array_free(&network->lookups);
}

Sockets fake_sockets(FakeMachine *machine)
{
    return (Sockets){machine, resolve, open_socket, close_socket, send_packet, receive_packet, run_lookup};
}

static double read_clock(void *user)
{
    return ((const FakeNetwork *)user)->now;
}

Clock fake_clock(FakeNetwork *network)
{
    return (Clock){read_clock, network};
}

void fake_network_spoil(FakeNetwork *network)
{
    network->loss = 0.1f;
    network->repeats = 0.05f;
    network->delay = 0.03;
    network->jitter = 0.06;
}

void fake_network_free(FakeNetwork *network)
{
    fake_network_finish_lookups(network);
    assert_int_equal(network->sockets.count, 0);
    array_free(&network->sockets);
}
