/* Challenge-response authentication of players and of passwords. libsodium does the cryptography. */
#pragma once

#include "engine/base/error.h"
#include "engine/net/address.h"
#include "engine/net/packet.h"
#include "engine/net/player_id.h"

enum { AUTH_KEY_BYTES = 32, CHALLENGE_BYTES = 24, SALT_BYTES = 16, SPENT_CHALLENGES = 32 };

/* A nonce that a server issues to one address, and that the client must sign or encrypt with. It holds a timestamp and
 * a MAC, so the server keeps no state for clients that never answer. */
typedef struct {
    uint8_t bytes[CHALLENGE_BYTES];
} Challenge;

typedef struct {
    uint8_t key[AUTH_KEY_BYTES], salt[SALT_BYTES];
    uint64_t latest, spent[SPENT_CHALLENGES]; /* times, in microseconds */
} Challenger;

Challenger challenger_create(void);
/* Writes a CONTROL_CHALLENGE. */
void challenger_write(Challenger *challenger, Address caller, double now, Writer *packet);
/* The seconds since it was given to that caller, or a negative number if it never was, or is too old. */
double challenger_age(const Challenger *challenger, const Challenge *challenge, Address caller, double now);
/* Marks it as used, to prevent replays. False if it already was. */
bool challenger_spend(Challenger *challenger, const Challenge *challenge);

/* The seed of a player's Ed25519 key pair. The public key is their PlayerId. */
typedef struct {
    uint8_t seed[AUTH_KEY_BYTES];
} PlayerSecret;

PlayerId auth_player_id(const PlayerSecret *secret);
/* Writes the PlayerId's key and its signature of the challenge. */
void auth_write_player(const PlayerSecret *secret, const Challenge *challenge, Writer *out);
bool auth_read_player(Reader *in, const Challenge *challenge, PlayerId *id);

/* A key derived from a password. Starts zeroed. Derivation is deliberately slow, to resist offline guessing, so the
 * last result is cached. */
typedef struct {
    uint8_t key[AUTH_KEY_BYTES], source[AUTH_KEY_BYTES];
} PasswordKey;

bool password_key_derive(PasswordKey *key, const char *password, const uint8_t salt[SALT_BYTES], Error *error);
/* Proves a join password, for that challenge and that player alone. It ends the packet. */
void auth_write_password(const PasswordKey *key, const Challenge *challenge, PlayerId player, Writer *out);
bool auth_read_password(const PasswordKey *key, const Challenge *challenge, PlayerId player, Reader *in);
/* Appends `text`, encrypted, and bound to the challenge and to the kind of packet. */
void password_seal(const PasswordKey *key, const Challenge *challenge, Control kind, Bytes text, Writer *out);
/* Replaces `text` with the rest of the packet. False if it was sealed with another password, or was changed. */
bool password_open(const PasswordKey *key, const Challenge *challenge, Control kind, Reader *in, Writer *text);
