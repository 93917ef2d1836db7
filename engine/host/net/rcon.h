/* The `rcon` command. Each line waits its turn, asks the server for a challenge, and goes out sealed with the password.
 * The socket is open only while an answer may come. */
#pragma once

#include "engine/base/array.h"
#include "engine/host/host.h"
#include "engine/host/net/query.h"
#include "engine/net/proof.h"

typedef struct {
    Address to;
    char *password, *line; /* one allocation */
} RemoteCommand;

/* Starts zeroed. */
typedef struct {
    const char *address; /* cvar */
    ARRAY(RemoteCommand) waiting;
    ServerQuery query; /* for the first of them */
    bool was_sent;
    Challenge challenge;
    PasswordKey key;
} Rcon;

bool rcon_declare(Host *host);
void rcon_free(Rcon *rcon, const Sockets *sockets);
void rcon_update(Host *host);

static inline bool rcon_is_busy(const Rcon *rcon)
{
    return rcon->waiting.count > 0;
}
