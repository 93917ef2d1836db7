/* What a server with no player of its own adds: the operator's commands, and keeping a map running unattended. */
#pragma once

#include "engine/base/path.h"
#include "engine/server/server.h"

typedef struct {
    Console *console;
    Server *server;

    bool has_listened;
    char last_map[NAME_SIZE];
    double last_served_at, next_renewal;
} Dedicated;

/* Makes `status`, `say` and the like act on the server itself. Call it after the client has declared its own. */
bool dedicated_declare(Dedicated *dedicated);
/* Starts a map again after its game code has failed, and `start` if no map was given. False if none has ever run and
 * none is left to try. */
bool dedicated_keep_serving(Dedicated *dedicated, double now, bool was_given_map);
/* Game code counts time in floats, which grow coarse: after a week, weapons fire a fifth slower. So an empty server
 * does not let an old level age. dedicated_keep_serving starts a deathmatch afresh. A co-op level holds the players'
 * progress, so its time should stand still while this is true. */
bool dedicated_is_resting(const Dedicated *dedicated);
