#include "engine/net/dpmaster.h"

#include "engine/base/text.h"

/* The name under which masters list NetQuake's servers. */
#define GAME_NAME "FTE-Quake"

enum { GETINFO_BYTES = 400, IPV4_BYTES = 4, MOST_PLAYERS = 255 };

void game_info_set_text(char out[GAME_INFO_TEXT_SIZE], const char *text)
{
    text_copy(out, GAME_INFO_TEXT_SIZE, text);
    out[strcspn(out, "\r\n")] = '\0';
}

void dpmaster_write_heartbeat(Writer *out)
{
    packet_begin_control(out, CONTROL_TEXT);
    writer_format(out, "heartbeat DarkPlaces\n");
}

void dpmaster_write_getservers(Writer *out, AddressFamily family)
{
    const bool is_ipv6 = family == ADDRESS_IPV6;
    packet_begin_control(out, CONTROL_TEXT);
    writer_format(out, "getservers%s " GAME_NAME " %d empty full%s", is_ipv6 ? "Ext" : "", CONTROL_VERSION,
                  is_ipv6 ? " ipv6" : "");
}

bool dpmaster_read_servers(Reader *in)
{
    return reader_match(in, "getserversResponse") || reader_match(in, "getserversExtResponse");
}

bool dpmaster_next_server(Reader *in, Address *address)
{
    const uint8_t mark = reader_u8(in);
    *address = (Address){mark == '/' ? ADDRESS_IPV6 : ADDRESS_IPV4};
    reader_copy(in, address->bytes, mark == '/' ? sizeof address->bytes : IPV4_BYTES);
    address->port = (uint16_t)reader_big_endian(in, 2);
    /* The list ends with "\EOT" and three zeros, which reads as port 0. */
    return (mark == '/' || mark == '\\') && !in->failed && address->port != 0;
}

void dpmaster_write_getinfo(Writer *out)
{
    packet_begin_control(out, CONTROL_TEXT);
    writer_format(out, "getinfo");
    writer_zeros(out, GETINFO_BYTES - out->size);
}

/* Reads up to a backslash, a NUL or the end, and keeps what fits of the first line. */
static void read_field(Reader *in, char out[GAME_INFO_TEXT_SIZE])
{
    size_t length = 0;
    for (uint8_t byte = reader_u8(in); byte && byte != '\\'; byte = reader_u8(in))
        if (length < GAME_INFO_TEXT_SIZE - 1)
            out[length++] = (char)byte;
    out[length] = '\0';
    out[strcspn(out, "\r\n")] = '\0';
}

bool dpmaster_read_getinfo(Reader *in, char challenge[GAME_INFO_TEXT_SIZE])
{
    challenge[0] = '\0';
    if (!reader_match(in, "getinfo"))
        return false;
    if (reader_match(in, " "))
        read_field(in, challenge);
    return true;
}

static void write_pair(Writer *out, const char *key, const char *value)
{
    if (value[0])
        writer_format(out, "\\%s\\", key);
    for (; *value; value++)
        writer_u8(out, *value == '\\' ? '/' : (uint8_t)*value);
}

void dpmaster_write_info(Writer *out, const GameInfo *info, const char *challenge)
{
    packet_begin_control(out, CONTROL_TEXT);
    writer_format(out, "infoResponse\n\\gamename\\" GAME_NAME "\\protocol\\%d\\clients\\%d\\sv_maxclients\\%d",
                  CONTROL_VERSION, info->players, info->slots);
    write_pair(out, "hostname", info->name);
    write_pair(out, "mapname", info->map);
    write_pair(out, "modname", info->mod);
    write_pair(out, "needpass", info->needs_password ? "1" : "");
    write_pair(out, "challenge", challenge);
}

static int read_count(const char *text)
{
    const int count = text_to_int(text);
    return count < 0 ? 0 : count > MOST_PLAYERS ? MOST_PLAYERS : count;
}

bool dpmaster_read_info(Reader *in, GameInfo *info)
{
    *info = (GameInfo){0};
    if (!reader_match(in, "infoResponse\n\\"))
        return false;
    int protocol = 0;
    while (reader_remaining(in)) {
        char key[GAME_INFO_TEXT_SIZE], value[GAME_INFO_TEXT_SIZE];
        read_field(in, key);
        read_field(in, value);
        if (text_equal(key, "hostname"))
            game_info_set_text(info->name, value);
        else if (text_equal(key, "mapname"))
            game_info_set_text(info->map, value);
        else if (text_equal(key, "modname"))
            game_info_set_text(info->mod, value);
        else if (text_equal(key, "clients"))
            info->players = read_count(value);
        else if (text_equal(key, "sv_maxclients"))
            info->slots = read_count(value);
        else if (text_equal(key, "needpass"))
            info->needs_password = text_to_int(value) & 1;
        else if (text_equal(key, "protocol"))
            protocol = text_to_int(value);
    }
    return protocol == CONTROL_VERSION;
}
