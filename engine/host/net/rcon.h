/* The `rcon` command. Each line waits its turn, asks the server for a challenge, and goes out sealed with the password.
 * The socket is open only while an answer may come. */
#pragma once

#include "engine/base/array.h"
#include "engine/host/net/query.h"
#include "engine/net/auth.h"

typedef struct {
    Address to;
    char *password, *line, *host; /* one allocation; `host` is "" once `to` is known */
} RemoteCommand;

typedef struct {
    Transport *transport;
    const char *const *password; /* the cvar's value, which a server reads too */

    const char *address; /* cvar */
    bool has_failed;     /* since the caller last cleared it */
    ARRAY(RemoteCommand) waiting;
    Lookup *lookup;    /* for the first of them */
    ServerQuery query; /* likewise */
    bool was_sent;
    Challenge challenge;
    PasswordKey key;
} Rcon;

bool rcon_declare(Rcon *rcon, Console *console);
void rcon_free(Rcon *rcon);
void rcon_update(Rcon *rcon);

static inline bool rcon_is_busy(const Rcon *rcon)
{
    return rcon->waiting.count > 0;
}
