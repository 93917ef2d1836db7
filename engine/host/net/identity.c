#include "engine/host/net/identity.h"

#include "engine/base/text.h"
#include "engine/files/disk.h"

#include <sodium.h>
#include <string.h>

enum { MOST_COPIES = 16 };

/* Its first dot keeps it from game code, and out of the list of mods. */
#define IDENTITY_FOLDER ".identity"

static bool read_or_store(PlayerSecret *secret, const char *folder, Error *error)
{
    char path[PATH_SIZE];
    if (!disk_resolve(path, folder, "key"))
        return disk_write_private(path, (Bytes){secret->seed, sizeof secret->seed}, error);
    Arena arena = {0};
    Bytes file;
    const bool whole = disk_read(path, &arena, &file, error) &&
                       (file.size == sizeof secret->seed ||
                        error_set(error, ERROR_FORMAT, "%s: is damaged; delete it to get a new one", path));
    if (whole)
        memcpy(secret->seed, file.data, file.size);
    arena_free(&arena);
    return whole;
}

static bool take_first_free(Identity *identity, const char *user_root, Error *error)
{
    for (int copy = 1; copy <= MOST_COPIES; copy++) {
        char folder[PATH_SIZE];
        text_format(folder, sizeof folder, "%s/" IDENTITY_FOLDER "/%d", user_root, copy);
        if (!disk_make_folders(folder, error))
            return false;
        identity->lock = disk_try_lock(folder);
        if (identity->lock)
            return read_or_store(&identity->secret, folder, error);
    }
    return error_set(error, ERROR_SYSTEM, "%s/" IDENTITY_FOLDER ": cannot be locked", user_root);
}

const PlayerSecret *identity_secret(Identity *identity)
{
    const char *user_root = *identity->user_root;
    const Log *log = &identity->log;
    if (identity->known)
        return &identity->secret;
    identity->known = true;
    randombytes_buf(identity->secret.seed, sizeof identity->secret.seed);
    Error error;
    if (user_root && !take_first_free(identity, user_root, &error))
        log_warning(log, "After this run, servers will know you only by name: %s", error.text);
    return &identity->secret;
}

void identity_free(Identity *identity)
{
    disk_unlock(identity->lock);
}
