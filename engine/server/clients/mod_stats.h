/* The stats that game code adds for its own status bar. To a client with no extensions they travel as
 * console comments, `//st N value` and `//sts N "text"`, which one that does not know them passes over. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Queues those that have changed since the client was last told. */
void mod_stats_send(const Level *level, ServerClient *client);
