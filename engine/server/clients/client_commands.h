/* The commands that a client may run on the server. Nothing else that it sends is run. */
#pragma once

#include "engine/console/command.h"
#include "engine/server/clients/server_client.h"

typedef struct Level Level;

typedef void ClientCommand(Level *level, ServerClient *client, const Args *args);

void client_commands_run(Level *level, ServerClient *client, const char *line);
/* These change the client and its entity, and tell everyone. An empty name is ignored. */
void client_commands_set_name(Level *level, ServerClient *client, const char *name);
void client_commands_set_colours(Level *level, ServerClient *client, uint8_t colours);

/* In cheats.c. The first four toggle, or take 0 or 1. */
ClientCommand cheat_god, cheat_notarget, cheat_noclip, cheat_fly, cheat_give, cheat_setpos;
