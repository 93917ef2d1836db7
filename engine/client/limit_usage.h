/* How much of what engines put limits on the level in play uses. */
#pragma once

#include "engine/client/client.h"
#include "engine/net/protocol.h"

typedef struct {
    int protocol;
    size_t entities;       /* one more than the highest number seen */
    size_t models, sounds; /* with number 0, which stands for none */
    size_t statics;
} ClientLimitUsage;

/* Zeroed when there is no level. */
ClientLimitUsage client_limit_usage(const Client *client);
