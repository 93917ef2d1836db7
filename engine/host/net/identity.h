/* The secret by which servers know this player. It is made on first use, and kept in the user folder. */
#pragma once

#include "engine/base/log.h"
#include "engine/net/proof.h"

#include <stdio.h>

/* Starts zeroed. */
typedef struct {
    bool known;
    PlayerSecret secret;
    FILE *lock;
} Identity;

/* Each copy of the program that runs from one folder is another player. `user_root` may be NULL. */
const PlayerSecret *identity_secret(Identity *identity, const char *user_root, const Log *log);
void identity_free(Identity *identity);
