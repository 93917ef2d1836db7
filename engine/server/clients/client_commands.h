/* The commands that a client may run on the server. Nothing else that it sends is run. */
#pragma once

#include "engine/console/command.h"
#include "engine/server/clients/server_client.h"

typedef struct Level Level;

typedef void ClientCommand(Level *level, ServerClient *client, const Args *args);

void client_commands_run(Level *level, ServerClient *client, const char *line);
