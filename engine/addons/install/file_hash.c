#include "engine/addons/install/file_hash.h"

#include "engine/files/disk.h"

#include <sodium.h>

bool file_hash(const char *path, const atomic_bool *cancelled, char hex[RELEASE_ID_SIZE], Error *error)
{
    FILE *file = disk_open(path, "rb", error);
    if (!file)
        return false;
    crypto_hash_sha256_state state;
    uint8_t piece[1 << 16], hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_init(&state);
    while (!feof(file) && !ferror(file) && !(cancelled && atomic_load(cancelled)))
        crypto_hash_sha256_update(&state, piece, fread(piece, 1, sizeof piece, file));
    const bool is_whole = feof(file);
    fclose(file);
    crypto_hash_sha256_final(&state, hash);
    sodium_bin2hex(hex, RELEASE_ID_SIZE, hash, sizeof hash);
    return is_whole || error_set(error, ERROR_SYSTEM, "%s: could not be read to its end", path);
}
