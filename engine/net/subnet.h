/* A range of IPv4 or IPv6 addresses, written in numbers. Nothing here looks up a name. */
#pragma once

#include "engine/net/address.h"

typedef struct {
    Address first; /* with no port or scope */
    int bits;      /* how many of the leading bits count */
} Subnet;

/* Takes ADDRESS, ADDRESS/BITS or ADDRESS/MASK, and an address as address_text writes it, whose port is dropped. */
bool subnet_parse(const char *text, Subnet *subnet);
/* The addresses that are likely to be one household's: that one alone, or a public IPv6 address's 64-bit prefix. */
Subnet subnet_of_household(Address address);
bool subnet_contains(Subnet subnet, Address address);
bool subnet_equal(Subnet a, Subnet b);
/* "10.0.0.2", "10.0.0.0/8" or "2001:db8::/64". */
AddressText subnet_text(Subnet subnet);
