/* How a caller proves who it is, or that it knows a password, to a server. libsodium does the cryptography. */
#pragma once

#include "engine/base/error.h"
#include "engine/net/address.h"
#include "engine/net/packet.h"
#include "engine/net/player_id.h"

enum { PROOF_KEY_BYTES = 32, CHALLENGE_BYTES = 24, SALT_BYTES = 16, SPENT_CHALLENGES = 32 };

/* A server's word to one address, which the caller must sign or seal with. It holds its own time and a MAC, so the
 * server keeps nothing for callers who never answer. */
typedef struct {
    uint8_t bytes[CHALLENGE_BYTES];
} Challenge;

typedef struct {
    uint8_t key[PROOF_KEY_BYTES], salt[SALT_BYTES];
    uint64_t latest, spent[SPENT_CHALLENGES]; /* times, in microseconds */
} Challenger;

Challenger challenger_create(void);
/* Writes a CONTROL_CHALLENGE. */
void challenger_write(Challenger *challenger, Address caller, double now, Writer *packet);
/* The seconds since it was given to that caller, or a negative number if it never was, or is too old. */
double challenger_age(const Challenger *challenger, const Challenge *challenge, Address caller, double now);
/* False if it has been used before. */
bool challenger_spend(Challenger *challenger, const Challenge *challenge);

/* A player's secret, from which their PlayerId follows. */
typedef struct {
    uint8_t seed[PROOF_KEY_BYTES];
} PlayerSecret;

PlayerId proof_player_id(const PlayerSecret *secret);
/* Writes the PlayerId's key and its signature of the challenge. */
void proof_write_player(const PlayerSecret *secret, const Challenge *challenge, Writer *out);
bool proof_read_player(Reader *in, const Challenge *challenge, PlayerId *id);

/* Starts zeroed. Making one is slow on purpose, so that guesses at a recorded packet are, and the last is kept. */
typedef struct {
    uint8_t key[PROOF_KEY_BYTES], source[PROOF_KEY_BYTES];
} PasswordKey;

bool password_key_derive(PasswordKey *key, const char *password, const uint8_t salt[SALT_BYTES], Error *error);
/* Appends `text`, encrypted, and bound to the challenge and to the kind of packet. */
void password_seal(const PasswordKey *key, const Challenge *challenge, Control kind, Bytes text, Writer *out);
/* Replaces `text` with the rest of the packet. False if it was sealed with another password, or was changed. */
bool password_open(const PasswordKey *key, const Challenge *challenge, Control kind, Reader *in, Writer *text);
