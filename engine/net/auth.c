#include "engine/net/auth.h"

#include <math.h>
#include <sodium.h>
#include <string.h>

enum {
    TIME_BYTES = sizeof(uint64_t),
    NONCE_BYTES = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    TAG_BYTES = crypto_aead_xchacha20poly1305_ietf_ABYTES,
    /* Argon2id's cost is part of the protocol, so it does not follow the library's advice as that changes. */
    PASSWORD_PASSES = 2,
    PASSWORD_MEMORY_BYTES = 64 << 20,
};

_Static_assert(SALT_BYTES == crypto_pwhash_SALTBYTES && PLAYER_KEY_BYTES == crypto_sign_PUBLICKEYBYTES, "libsodium's");

static const double challenge_seconds = 10, microseconds = 1e6;

Challenger challenger_create(void)
{
    Challenger challenger = {0};
    randombytes_buf(challenger.key, sizeof challenger.key);
    randombytes_buf(challenger.salt, sizeof challenger.salt);
    return challenger;
}

static uint64_t time_of(const Challenge *challenge)
{
    uint64_t time;
    memcpy(&time, challenge->bytes, sizeof time);
    return time;
}

static Challenge make_challenge(const Challenger *challenger, uint64_t time, Address caller)
{
    uint8_t input[TIME_BYTES + ADDRESS_TEXT_SIZE];
    const AddressText address = address_text(caller);
    const size_t length = strlen(address.text);
    Challenge challenge;
    memcpy(challenge.bytes, &time, TIME_BYTES);
    memcpy(input, &time, TIME_BYTES);
    memcpy(input + TIME_BYTES, address.text, length);
    crypto_generichash(challenge.bytes + TIME_BYTES, CHALLENGE_BYTES - TIME_BYTES, input, TIME_BYTES + length,
                       challenger->key, sizeof challenger->key);
    return challenge;
}

void challenger_write(Challenger *challenger, Address caller, double now, Writer *packet)
{
    challenger->latest = (uint64_t)fmax((double)challenger->latest + 1, now * microseconds);
    const Challenge challenge = make_challenge(challenger, challenger->latest, caller);
    packet_begin_control(packet, CONTROL_CHALLENGE);
    writer_put(packet, challenge.bytes, sizeof challenge.bytes);
    writer_put(packet, challenger->salt, sizeof challenger->salt);
}

double challenger_age(const Challenger *challenger, const Challenge *challenge, Address caller, double now)
{
    const Challenge ours = make_challenge(challenger, time_of(challenge), caller);
    const double age = fmax(now - (double)time_of(challenge) / microseconds, 0);
    return sodium_memcmp(&ours, challenge, sizeof ours) == 0 && age <= challenge_seconds ? age : -1;
}

bool challenger_spend(Challenger *challenger, const Challenge *challenge)
{
    /* Only the newest are remembered, so one that is older than all of those counts as spent. */
    const uint64_t time = time_of(challenge);
    uint64_t *oldest = challenger->spent;
    for (uint64_t *spent = challenger->spent; spent < challenger->spent + SPENT_CHALLENGES; spent++) {
        if (*spent == time)
            return false;
        oldest = *spent < *oldest ? spent : oldest;
    }
    if (time < *oldest)
        return false;
    *oldest = time;
    return true;
}

/* What is signed or sealed for one kind of packet is no good in another. */
typedef struct {
    uint8_t kind;
    Challenge challenge;
} Purpose;

PlayerId auth_player_id(const PlayerSecret *secret)
{
    PlayerId id = {.proved = true};
    uint8_t signing_key[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(id.key, signing_key, secret->seed);
    return id;
}

void auth_write_player(const PlayerSecret *secret, const Challenge *challenge, Writer *out)
{
    const Purpose purpose = {CONTROL_CONNECT, *challenge};
    uint8_t key[PLAYER_KEY_BYTES], signing_key[crypto_sign_SECRETKEYBYTES], signature[crypto_sign_BYTES];
    crypto_sign_seed_keypair(key, signing_key, secret->seed);
    crypto_sign_detached(signature, NULL, (const uint8_t *)&purpose, sizeof purpose, signing_key);
    writer_put(out, key, sizeof key);
    writer_put(out, signature, sizeof signature);
}

bool auth_read_player(Reader *in, const Challenge *challenge, PlayerId *id)
{
    const Purpose purpose = {CONTROL_CONNECT, *challenge};
    const uint8_t *key = reader_take(in, PLAYER_KEY_BYTES), *signature = reader_take(in, crypto_sign_BYTES);
    if (in->failed || crypto_sign_verify_detached(signature, (const uint8_t *)&purpose, sizeof purpose, key) != 0)
        return false;
    memcpy(id->key, key, sizeof id->key);
    id->proved = true;
    return true;
}

bool password_key_derive(PasswordKey *key, const char *password, const uint8_t salt[SALT_BYTES], Error *error)
{
    PasswordKey fresh;
    crypto_generichash(fresh.source, sizeof fresh.source, (const uint8_t *)password, strlen(password), salt,
                       SALT_BYTES);
    if (sodium_memcmp(fresh.source, key->source, sizeof fresh.source) == 0)
        return true;
    if (crypto_pwhash(fresh.key, sizeof fresh.key, password, strlen(password), salt, PASSWORD_PASSES,
                      PASSWORD_MEMORY_BYTES, crypto_pwhash_ALG_ARGON2ID13) != 0)
        return error_out_of_memory(error);
    *key = fresh;
    return true;
}

void password_seal(const PasswordKey *key, const Challenge *challenge, Control kind, Bytes text, Writer *out)
{
    const Purpose purpose = {(uint8_t)kind, *challenge};
    const size_t start = out->size;
    writer_zeros(out, NONCE_BYTES + text.size + TAG_BYTES);
    if (out->failed)
        return;
    uint8_t *nonce = out->data + start;
    randombytes_buf(nonce, NONCE_BYTES);
    crypto_aead_xchacha20poly1305_ietf_encrypt(nonce + NONCE_BYTES, NULL, text.data, text.size,
                                               (const uint8_t *)&purpose, sizeof purpose, NULL, nonce, key->key);
}

bool password_open(const PasswordKey *key, const Challenge *challenge, Control kind, Reader *in, Writer *text)
{
    const Purpose purpose = {(uint8_t)kind, *challenge};
    const uint8_t *nonce = reader_take(in, NONCE_BYTES);
    const size_t size = reader_remaining(in);
    const uint8_t *sealed = reader_take(in, size);
    writer_clear(text);
    if (in->failed || size < TAG_BYTES)
        return false;
    writer_zeros(text, size - TAG_BYTES + 1);
    return !text->failed &&
           crypto_aead_xchacha20poly1305_ietf_decrypt(text->data, NULL, NULL, sealed, size, (const uint8_t *)&purpose,
                                                      sizeof purpose, nonce, key->key) == 0;
}

void auth_write_password(const PasswordKey *key, const Challenge *challenge, PlayerId player, Writer *out)
{
    password_seal(key, challenge, CONTROL_CONNECT, (Bytes){player.key, sizeof player.key}, out);
}

bool auth_read_password(const PasswordKey *key, const Challenge *challenge, PlayerId player, Reader *in)
{
    Writer opened = {0};
    const bool proved = reader_remaining(in) == NONCE_BYTES + sizeof player.key + TAG_BYTES &&
                        password_open(key, challenge, CONTROL_CONNECT, in, &opened) &&
                        sodium_memcmp(opened.data, player.key, sizeof player.key) == 0;
    writer_free(&opened);
    return proved;
}
