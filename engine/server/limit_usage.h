/* How much of what engines put limits on the running level uses. */
#pragma once

#include "engine/formats/progs.h"
#include "engine/server/server.h"

typedef struct {
    size_t entities; /* slots, free ones included */
    size_t signon_bytes;
} ServerLimitUsage;

/* Zeroed when nothing runs. */
ServerLimitUsage server_limit_usage(const Server *server);
/* Calls `visit` once for each builtin that progs.dat has a call to, and that the server lacks. Nothing is run. */
void server_list_missing_builtins(Server *server, void (*visit)(void *user, const ProgsFunction *function), void *user);
