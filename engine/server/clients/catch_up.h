/* Sends a client the precaches and the signon that it lacks. Game code may add to both at any time. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

void catch_up_send(Level *level, ServerClient *client);
