/* How much of what engines put limits on the level in play uses. */
#pragma once

#include "engine/client/client.h"
#include "engine/net/protocol.h"

typedef struct {
    int protocol;
    size_t entities;       /* one more than the highest number seen */
    size_t models, sounds; /* with number 0, which stands for none */
    size_t statics;
} ClientCensus;

/* Zeroed when there is no level. */
ClientCensus client_census(const Client *client);
