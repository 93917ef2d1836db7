#include "system/sockets.h"

#include "system/thread.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET Descriptor;
typedef int PacketSize;
#define SOCKET_FAULT(name) WSA##name
#else
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>
typedef int Descriptor;
typedef size_t PacketSize;
#define SOCKET_FAULT(name) name
#define INVALID_SOCKET (-1)
#endif

/* Room for what comes while a map loads. */
enum { RECEIVE_BUFFER_BYTES = 1 << 20, IPV4_BYTES = 4 };

struct Socket {
    Descriptor descriptor;
    uint8_t packet[SOCKET_MAX_PACKET];
};

typedef union {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
} SystemAddress;

#ifdef _WIN32
bool sockets_start_system(void)
{
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data) == 0;
}

void sockets_stop_system(void)
{
    WSACleanup();
}

static int last_fault(void)
{
    return WSAGetLastError();
}

static bool stop_blocking(Descriptor descriptor)
{
    u_long on = 1;
    return ioctlsocket(descriptor, (long)FIONBIO, &on) == 0;
}
#else
bool sockets_start_system(void)
{
    return true;
}

void sockets_stop_system(void)
{
}

static int last_fault(void)
{
    return errno;
}

static bool stop_blocking(Descriptor descriptor)
{
    return fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
}

static void closesocket(Descriptor descriptor)
{
    close(descriptor);
}
#endif

static void describe_fault(int fault, Error *error)
{
    static const struct {
        int fault;
        const char *text;
    } causes[] = {
        {SOCKET_FAULT(EADDRINUSE), "another program has that port"},
        {SOCKET_FAULT(EADDRNOTAVAIL), "this machine has no such address"},
        {SOCKET_FAULT(EAFNOSUPPORT), "this machine does not speak that version of IP"},
        {SOCKET_FAULT(EACCES), "permission denied"},
    };
    error_write(error, ERROR_SYSTEM, "socket error %d", fault);
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (causes[i].fault == fault)
            error_write(error, fault == SOCKET_FAULT(EAFNOSUPPORT) ? ERROR_UNSUPPORTED : ERROR_SYSTEM, "%s",
                        causes[i].text);
}

static socklen_t to_system(Address address, SystemAddress *out)
{
    memset(out, 0, sizeof *out);
    if (address.family == ADDRESS_IPV4) {
        out->ipv4.sin_family = AF_INET;
        out->ipv4.sin_port = htons(address.port);
        memcpy(&out->ipv4.sin_addr, address.bytes, IPV4_BYTES);
        return sizeof out->ipv4;
    }
    out->ipv6.sin6_family = AF_INET6;
    out->ipv6.sin6_port = htons(address.port);
    out->ipv6.sin6_scope_id = address.scope;
    memcpy(&out->ipv6.sin6_addr, address.bytes, sizeof address.bytes);
    return sizeof out->ipv6;
}

static Address from_system(const SystemAddress *in)
{
    Address address = {ADDRESS_IPV4};
    if (in->any.sa_family == AF_INET) {
        address.port = ntohs(in->ipv4.sin_port);
        memcpy(address.bytes, &in->ipv4.sin_addr, IPV4_BYTES);
    } else {
        address = (Address){ADDRESS_IPV6, .scope = in->ipv6.sin6_scope_id, .port = ntohs(in->ipv6.sin6_port)};
        memcpy(address.bytes, &in->ipv6.sin6_addr, sizeof address.bytes);
    }
    return address;
}

static bool resolve(void *user, const char *host, AddressFamily family, Address *address)
{
    if (!sockets_start_system())
        return false;
    const struct addrinfo wish = {.ai_family = family == ADDRESS_IPV4 ? AF_INET : AF_INET6, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *list;
    const bool found = getaddrinfo(host, NULL, &wish, &list) == 0;
    if (found) {
        SystemAddress first = {0};
        memcpy(&first, list->ai_addr, list->ai_addrlen < sizeof first ? list->ai_addrlen : sizeof first);
        *address = from_system(&first);
        freeaddrinfo(list);
    }
    sockets_stop_system();
    return found;
}

static bool is_number(const char *host)
{
    if (!sockets_start_system())
        return false;
    const struct addrinfo wish = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *list;
    const bool parsed = getaddrinfo(host, NULL, &wish, &list) == 0;
    if (parsed)
        freeaddrinfo(list);
    sockets_stop_system();
    return parsed;
}

static bool run_lookup(void *user, const char *host, void (*job)(void *context), void *context)
{
    if (!is_number(host))
        return thread_run_detached(job, context);
    job(context);
    return true;
}

static void set_option(Descriptor descriptor, int level, int name, int value)
{
    /* A failure is ignored, since the socket works without any of these options. */
    (void)setsockopt(descriptor, level, name, (const char *)&value, sizeof value);
}

static bool prepare(Socket *made, Address local)
{
    SystemAddress address;
    const socklen_t size = to_system(local, &address);
    made->descriptor = socket(address.any.sa_family, SOCK_DGRAM, IPPROTO_UDP);
    if (made->descriptor == INVALID_SOCKET)
        return false;
    set_option(made->descriptor, SOL_SOCKET, SO_RCVBUF, RECEIVE_BUFFER_BYTES);
    if (local.family == ADDRESS_IPV6)
        set_option(made->descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 1);
    else
        set_option(made->descriptor, SOL_SOCKET, SO_BROADCAST, 1);
    return stop_blocking(made->descriptor) && bind(made->descriptor, &address.any, size) == 0;
}

static void close_socket(void *user, Socket *socket)
{
    if (socket->descriptor != INVALID_SOCKET)
        closesocket(socket->descriptor);
    free(socket);
    sockets_stop_system();
}

static Socket *open_socket(void *user, Address local, Error *error)
{
    Socket *socket = malloc(sizeof *socket);
    if (!socket || !sockets_start_system()) {
        free(socket);
        error_write(error, ERROR_SYSTEM, "the network would not start");
        return NULL;
    }
    if (prepare(socket, local))
        return socket;
    describe_fault(last_fault(), error);
    close_socket(user, socket);
    return NULL;
}

static void send_packet(void *user, Socket *socket, Address to, Bytes packet)
{
    SystemAddress address;
    const socklen_t size = to_system(to, &address);
    (void)sendto(socket->descriptor, (const char *)packet.data, (PacketSize)packet.size, 0, &address.any, size);
}

static bool receive_packet(void *user, Socket *socket, Address *from, Bytes *packet)
{
    SystemAddress address = {0};
    socklen_t size = sizeof address;
    const long length =
        (long)recvfrom(socket->descriptor, (char *)socket->packet, sizeof socket->packet, 0, &address.any, &size);
    /* Windows reports here that an earlier packet found nobody. More may wait behind that, so it counts as empty. */
    if (length < 0 && last_fault() != SOCKET_FAULT(ECONNRESET))
        return false;
    *from = from_system(&address);
    *packet = (Bytes){socket->packet, length < 0 ? 0 : (size_t)length};
    return true;
}

static size_t take_if_ipv4(const struct sockaddr *any, Address *address)
{
    SystemAddress copy = {0};
    if (!any || any->sa_family != AF_INET)
        return 0;
    memcpy(&copy, any, sizeof copy.ipv4);
    *address = from_system(&copy);
    return 1;
}

static size_t own_addresses(void *user, Address *addresses, size_t capacity)
{
    size_t count = 0;
#ifdef _WIN32
    /* To Winsock, the empty name stands for all of this machine's addresses. */
    struct addrinfo *list;
    if (!sockets_start_system())
        return 0;
    if (getaddrinfo("", NULL, &(struct addrinfo){.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, &list) == 0) {
        for (const struct addrinfo *at = list; at && count < capacity; at = at->ai_next)
            count += take_if_ipv4(at->ai_addr, &addresses[count]);
        freeaddrinfo(list);
    }
    sockets_stop_system();
#else
    struct ifaddrs *list;
    if (getifaddrs(&list) != 0)
        return 0;
    for (const struct ifaddrs *at = list; at && count < capacity; at = at->ifa_next)
        count += take_if_ipv4(at->ifa_addr, &addresses[count]);
    freeifaddrs(list);
#endif
    return count;
}

Sockets sockets_of_system(void)
{
    return (Sockets){NULL, resolve, open_socket, close_socket, send_packet, receive_packet, run_lookup, own_addresses};
}
