/* The dpmaster protocol, by which master servers list games. Each message is the body of a CONTROL_TEXT packet, and
 * each function that writes one starts the packet afresh. */
#pragma once

#include "engine/net/address.h"
#include "engine/net/packet.h"

enum { DPMASTER_PORT = 27950, GAME_INFO_TEXT_SIZE = 64 };

/* The texts are the game's own, on one line. */
typedef struct {
    char name[GAME_INFO_TEXT_SIZE], map[GAME_INFO_TEXT_SIZE], mod[GAME_INFO_TEXT_SIZE];
    int players, slots;
    bool needs_password;
} GameInfo;

/* Copies a stranger's text up to its first line break. */
void game_info_set_text(char out[GAME_INFO_TEXT_SIZE], const char *text);

void dpmaster_write_heartbeat(Writer *out);

void dpmaster_write_getservers(Writer *out, AddressFamily family);
/* Passes the start of a master's answer. False if the packet is something else. */
bool dpmaster_read_servers(Reader *in);
/* False at the end of the packet's list. */
bool dpmaster_next_server(Reader *in, Address *address);

/* It is padded to be longer than any answer of ours. */
void dpmaster_write_getinfo(Writer *out);
/* `challenge` is what the answer must repeat, and may be "". */
bool dpmaster_read_getinfo(Reader *in, char challenge[GAME_INFO_TEXT_SIZE]);
void dpmaster_write_info(Writer *out, const GameInfo *info, const char *challenge);
/* False unless it is an answer from a NetQuake server. */
bool dpmaster_read_info(Reader *in, GameInfo *info);
