/* CLC_CSQC_REQUEST: a client's `sendevent`, which calls the game code's function CSEv_NAME_TYPES. */
#pragma once

#include "engine/base/reader.h"
#include "engine/server/clients/server_client.h"

/* Reads what follows the first byte, and sets the Reader's `failed` if it is bad. */
void csqc_requests_read(Level *level, ServerClient *client, Reader *in);
