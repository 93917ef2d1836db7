/* A tick's packets to a client that has FTE's extensions, and what its acknowledgements say of the earlier ones. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* It lasts for one level. NULL when memory runs out. */
DeltaUpdates *delta_updates_create(const Level *level, const ServerClient *client);
/* Takes NULL. */
void delta_updates_destroy(DeltaUpdates *updates);

/* False when memory runs out. */
bool delta_updates_send(Level *level, ServerClient *client);
/* CLC_ACK_UPDATE. The packets before it that have had none were lost. */
void delta_updates_acknowledge(ServerClient *client, uint32_t sequence);
