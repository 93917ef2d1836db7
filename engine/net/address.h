/* IPv4 and IPv6 addresses, and how people write them. */
#pragma once

#include "engine/base/error.h"

enum { NET_DEFAULT_PORT = 26000, ADDRESS_TEXT_SIZE = 64, ADDRESS_NAME_SIZE = 256 };

typedef enum { ADDRESS_IPV4, ADDRESS_IPV6, ADDRESS_FAMILIES } AddressFamily;

/* With zero bytes it stands for every interface, and with port 0 for any free port. */
typedef struct {
    AddressFamily family;
    uint8_t bytes[16]; /* in network order; IPv4 uses the first four, and leaves the rest zero */
    uint32_t scope;    /* the interface of a link-local IPv6 address */
    uint16_t port;
} Address;

typedef struct {
    char text[ADDRESS_TEXT_SIZE];
} AddressText;

/* From how far away an address can be reached. */
typedef enum { REACH_NO_HOST, REACH_MACHINE, REACH_SITE, REACH_WORLD } Reach;

Reach address_reach(Address address);
bool address_same_host(Address a, Address b);
bool address_equal(Address a, Address b);
bool address_is_loopback(Address address);
Address address_loopback(AddressFamily family, uint16_t port);
/* Reaches every machine on the local network. */
Address address_broadcast(AddressFamily family, uint16_t port);

/* "10.0.0.2:26000" or "[fe80::2%3]:26000". */
AddressText address_text(Address address);
/* Takes HOST, HOST:PORT, a bare IPv6 address, [IPV6] or [IPV6]:PORT. Leaves `port` alone if there is none. */
bool address_split(const char *text, char host[ADDRESS_NAME_SIZE], uint16_t *port, Error *error);
/* Digits alone, from 1 to 65535. */
bool address_parse_port(const char *text, uint16_t *port, Error *error);
