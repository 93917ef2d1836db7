#include "engine/net/subnet.h"

#include "engine/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { IPV4_BITS = 32, IPV6_BITS = 128, IPV6_BYTES = 16, HOUSEHOLD_BITS = 64 };

static int width_of(Address address)
{
    return address.family == ADDRESS_IPV4 ? IPV4_BITS : IPV6_BITS;
}

static Subnet subnet_around(Address address, int bits)
{
    Subnet subnet = {{address.family}, bits};
    memcpy(subnet.first.bytes, address.bytes, (size_t)bits / 8);
    if (bits % 8)
        subnet.first.bytes[bits / 8] = (uint8_t)(address.bytes[bits / 8] & 0xFF00 >> bits % 8);
    return subnet;
}

/* Moves past up to four digits. Negative if there are none, or more. */
static long read_number(const char **text, int base)
{
    char digits[5];
    const size_t length = strspn(*text, base == 10 ? "0123456789" : "0123456789abcdefABCDEF");
    if (length == 0 || length >= sizeof digits)
        return -1;
    text_copy(digits, length + 1, *text);
    *text += length;
    return strtol(digits, NULL, base);
}

static bool parse_ipv4(const char *text, Address *address)
{
    *address = (Address){ADDRESS_IPV4};
    for (int i = 0; i < 4; i++) {
        const long number = read_number(&text, 10);
        if (number < 0 || number > UINT8_MAX || *text++ != (i < 3 ? '.' : '\0'))
            return false;
        address->bytes[i] = (uint8_t)number;
    }
    return true;
}

static bool parse_ipv6(const char *text, Address *address)
{
    uint8_t bytes[IPV6_BYTES] = {0};
    size_t count = 0, gap = SIZE_MAX;
    while (*text && *text != '%') {
        if (gap == SIZE_MAX && text_starts(text, "::")) {
            gap = count;
            text += 2;
            continue;
        }
        if (count > 0 && count != gap && *text++ != ':')
            return false;
        const long group = read_number(&text, 16);
        if (group < 0 || count == IPV6_BYTES)
            return false;
        bytes[count++] = (uint8_t)(group >> 8);
        bytes[count++] = (uint8_t)group;
    }
    if ((gap == SIZE_MAX) != (count == IPV6_BYTES))
        return false;
    const size_t after = gap == SIZE_MAX ? 0 : count - gap;
    *address = (Address){ADDRESS_IPV6};
    memcpy(address->bytes, bytes, count - after);
    memcpy(address->bytes + IPV6_BYTES - after, bytes + count - after, after);
    return true;
}

/* Negative unless the text is a count, or an IPv4 mask whose ones all come first. */
static long parse_bits(const char *text)
{
    Address mask;
    if (!parse_ipv4(text, &mask)) {
        const long bits = read_number(&text, 10);
        return *text ? -1 : bits;
    }
    for (int bits = 0; bits <= IPV4_BITS; bits++)
        if (address_same_host(mask, subnet_around(address_broadcast(ADDRESS_IPV4, 0), bits).first))
            return bits;
    return -1;
}

bool subnet_parse(const char *text, Subnet *subnet)
{
    char whole[ADDRESS_TEXT_SIZE], host[ADDRESS_NAME_SIZE];
    if (!text_copy(whole, sizeof whole, text))
        return false;
    char *range = strchr(whole, '/');
    if (range)
        *range++ = '\0';
    Address address;
    uint16_t port;
    Error error;
    if (!address_split(whole, host, &port, &error) || !(parse_ipv4(host, &address) || parse_ipv6(host, &address)))
        return false;
    const long bits = range ? parse_bits(range) : width_of(address);
    if (bits < 0 || bits > width_of(address))
        return false;
    *subnet = subnet_around(address, (int)bits);
    return true;
}

Subnet subnet_of_household(Address address)
{
    const bool is_public_ipv6 = address.family == ADDRESS_IPV6 && (address.bytes[0] & 0xE0) == 0x20;
    return subnet_around(address, is_public_ipv6 ? HOUSEHOLD_BITS : width_of(address));
}

bool subnet_contains(Subnet subnet, Address address)
{
    return address_same_host(subnet.first, subnet_around(address, subnet.bits).first);
}

bool subnet_equal(Subnet a, Subnet b)
{
    return a.bits == b.bits && address_same_host(a.first, b.first);
}

AddressText subnet_text(Subnet subnet)
{
    const AddressText whole = address_text(subnet.first);
    const bool bracketed = whole.text[0] == '[';
    const char *host = whole.text + bracketed;
    const int length = (int)strcspn(host, bracketed ? "]" : ":");
    AddressText out;
    if (subnet.bits == width_of(subnet.first))
        text_format(out.text, sizeof out.text, "%.*s", length, host);
    else
        text_format(out.text, sizeof out.text, "%.*s/%d", length, host, subnet.bits);
    return out;
}
