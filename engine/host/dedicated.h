/* What a server with no player of its own adds: the operator's commands, and keeping a map running unattended. */
#pragma once

#include "engine/base/path.h"
#include "engine/server/server.h"

typedef struct {
    Console *console;
    Server *server;

    bool has_listened;
    char last_map[NAME_SIZE];
    double last_served_at;
} Dedicated;

/* Makes `status`, `say` and the like act on the server itself. Call it after the client has declared its own. */
bool dedicated_declare(Dedicated *dedicated);
/* Starts a map again after its game code has failed, and `start` if no map was given. False if none has ever run and
 * none is left to try. */
bool dedicated_keep_serving(Dedicated *dedicated, double now, bool was_given_map);
