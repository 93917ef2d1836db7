/* The secret by which servers know this player. It is made on first use, and kept in the user folder. */
#pragma once

#include "engine/base/log.h"
#include "engine/net/auth.h"

#include <stdio.h>

typedef struct {
    const char *const *user_root; /* read at first use; the folder may be NULL */
    Log log;

    bool known;
    PlayerSecret secret;
    FILE *lock;
} Identity;

/* Each copy of the program that runs from one folder is another player. */
const PlayerSecret *identity_secret(Identity *identity);
void identity_free(Identity *identity);
