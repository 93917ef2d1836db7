#include "engine/net/address.h"

#include "engine/base/text.h"

#include <string.h>

enum { IPV6_GROUPS = 8 };

bool address_same_host(Address a, Address b)
{
    return a.family == b.family && memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

bool address_equal(Address a, Address b)
{
    return a.port == b.port && address_same_host(a, b);
}

Reach address_reach(Address address)
{
    const uint8_t first = address.bytes[0], second = address.bytes[1];
    if (address_is_loopback(address))
        return REACH_MACHINE;
    if (address.family == ADDRESS_IPV6)
        return (first & 0xE0) == 0x20 ? REACH_WORLD : (first & 0xFE) == 0xFC ? REACH_SITE : REACH_NO_HOST;
    if (first == 0 || first >= 224 || (first == 169 && second == 254))
        return REACH_NO_HOST;
    const bool is_private = first == 10 || (first == 172 && (second & 0xF0) == 16) || (first == 192 && second == 168) ||
                            (first == 100 && (second & 0xC0) == 64);
    return is_private ? REACH_SITE : REACH_WORLD;
}

Address address_loopback(AddressFamily family, uint16_t port)
{
    return family == ADDRESS_IPV4 ? (Address){family, {127, 0, 0, 1}, .port = port}
                                  : (Address){family, {[15] = 1}, .port = port};
}

bool address_is_loopback(Address address)
{
    return address.family == ADDRESS_IPV4 ? address.bytes[0] == 127
                                          : address_same_host(address, address_loopback(ADDRESS_IPV6, 0));
}

Address address_broadcast(AddressFamily family, uint16_t port)
{
    return family == ADDRESS_IPV4 ? (Address){family, {255, 255, 255, 255}, .port = port}
                                  : (Address){family, {0xFF, 2, [15] = 1}, .port = port};
}

/* The longest run of two or more zero groups becomes "::". */
static void write_ipv6(const uint8_t bytes[16], char out[ADDRESS_TEXT_SIZE])
{
    unsigned groups[IPV6_GROUPS];
    size_t gap = IPV6_GROUPS, gap_length = 1;
    for (size_t i = 0, run = 0; i < IPV6_GROUPS; i++) {
        groups[i] = (unsigned)bytes[2 * i] << 8 | bytes[2 * i + 1];
        run = groups[i] ? 0 : run + 1;
        if (run > gap_length) {
            gap_length = run;
            gap = i + 1 - run;
        }
    }
    out[0] = '\0';
    for (size_t i = 0; i < IPV6_GROUPS; i += i == gap ? gap_length : 1) {
        char group[8] = "::";
        if (i != gap)
            text_format(group, sizeof group, "%s%x", i == 0 || i == gap + gap_length ? "" : ":", groups[i]);
        text_append(out, ADDRESS_TEXT_SIZE, group);
    }
}

AddressText address_text(Address address)
{
    AddressText out;
    const uint8_t *bytes = address.bytes;
    if (address.family == ADDRESS_IPV4) {
        text_format(out.text, sizeof out.text, "%d.%d.%d.%d:%d", bytes[0], bytes[1], bytes[2], bytes[3], address.port);
        return out;
    }
    char host[ADDRESS_TEXT_SIZE], scope[16] = "";
    write_ipv6(bytes, host);
    if (address.scope)
        text_format(scope, sizeof scope, "%%%u", (unsigned)address.scope);
    text_format(out.text, sizeof out.text, "[%s%s]:%d", host, scope, address.port);
    return out;
}

bool address_parse_port(const char *text, uint16_t *port, Error *error)
{
    const int number = text_to_int(text);
    if (text[strspn(text, "0123456789")] || number < 1 || number > UINT16_MAX)
        return error_set(error, ERROR_FORMAT, "a port is a number from 1 to 65535, not \"%s\"", text);
    *port = (uint16_t)number;
    return true;
}

bool address_split(const char *text, char host[ADDRESS_NAME_SIZE], uint16_t *port, Error *error)
{
    const bool bracketed = text[0] == '[';
    const char *name = text + bracketed;
    const bool has_one_colon = strchr(name, ':') == strrchr(name, ':');
    const size_t length = strcspn(name, bracketed ? "]" : has_one_colon ? ":" : "");
    const bool closed = bracketed && name[length];
    const char *rest = name + length + closed;
    if (length == 0 || length >= ADDRESS_NAME_SIZE || bracketed != closed || (*rest && *rest != ':'))
        return error_set(error, ERROR_FORMAT, "\"%s\" is not HOST, HOST:PORT or [IPV6]:PORT", text);
    text_copy(host, length + 1, name);
    return !*rest || address_parse_port(rest + 1, port, error);
}
