/* NetQuake's packets. Each begins with 16 bits of flags and 16 of length, header included, both big-endian.
 * One that belongs to a connection goes on with a big-endian sequence number. A control packet, which needs no
 * connection, goes on with a Control byte, and its numbers are little-endian. */
#pragma once

#include "engine/base/reader.h"
#include "engine/base/writer.h"

enum {
    PACKET_DATA = 0x0001, /* a piece of a reliable message */
    PACKET_ACK = 0x0002,
    PACKET_LAST = 0x0008, /* with PACKET_DATA: it ends the message */
    PACKET_UNRELIABLE = 0x0010,
    PACKET_CONTROL = 0x8000,
};

typedef enum {
    CONTROL_CONNECT = 0x01,    /* the game's mark; from Sconce, then its own, and any Challenge with its proofs */
    CONTROL_ASK_SERVER = 0x02, /* the game's mark */
    CONTROL_ASK_PLAYER = 0x03, /* byte: which of those connected, from 0 */
    CONTROL_ASK_RULE = 0x04,   /* text: the rule before the one wanted, or "" */
    CONTROL_RCON = 0x05,       /* ProQuake's, with the password as text, which is refused */
    CONTROL_ACCEPT = 0x81,     /* 32-bit port */
    CONTROL_REJECT = 0x82,     /* text */
    CONTROL_SERVER = 0x83,     /* texts address, name and map; bytes players, slots and CONTROL_VERSION */
    CONTROL_PLAYER = 0x84,     /* byte; text name; 32-bit colours, frags and seconds; text address */
    CONTROL_RULE = 0x85,       /* texts name and value, or nothing after the last rule */
    CONTROL_RCON_REPLY = 0x86, /* text */

    /* Sconce's own: see auth.h. */
    CONTROL_ASK_CHALLENGE = 0x40,  /* zeros, to be as long as the answer */
    CONTROL_SEALED_RCON = 0x41,    /* a Challenge; the sealed command */
    CONTROL_CHALLENGE = 0xC0,      /* a Challenge; the salt for passwords; to a player, a byte: 1 if one is needed */
    CONTROL_SEALED_REPLY = 0xC1,   /* the sealed text */
    CONTROL_NOT_CONNECTED = 0xC2,  /* nothing; answers a packet of a connection that the server does not have */
    CONTROL_WRONG_PASSWORD = 0xC3, /* nothing */

    /* Not NetQuake's: four bytes of 0xFF and then text, with no length. See dpmaster.h. */
    CONTROL_TEXT = 0xFF,
} Control;

enum { CONTROL_VERSION = 3 };

typedef struct {
    uint16_t flags;
    uint32_t sequence; /* not of a control packet */
    uint8_t control;   /* of a control packet; else 0 */
    Reader body;
} Packet;

/* False if the bytes are not a packet. */
bool packet_parse(Bytes bytes, Packet *packet);

/* These two empty `out` and start a packet in it. */
void packet_begin(Writer *out, uint16_t flags, uint32_t sequence);
void packet_begin_control(Writer *out, Control control);
/* Fills in the length. Gives no bytes if the packet is too long, or memory ran out. */
Bytes packet_finish(Writer *out);

/* The game's mark is "QUAKE" and CONTROL_VERSION. */
void packet_write_mark(Writer *out);
bool packet_read_mark(Reader *in);
/* Sconce's mark says that the caller can prove who it is. It begins with zeros where ProQuake's extensions would be. */
void packet_write_own_mark(Writer *out);
bool packet_read_own_mark(Reader *in);
