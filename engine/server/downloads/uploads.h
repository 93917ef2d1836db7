/* The server's end of downloads: see download_protocol.h. A client may ask for files between the server's info and
 * its own "prespawn", and a Sconce client at any time after that too. */
#pragma once

#include "engine/base/reader.h"
#include "engine/console/command.h"
#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* These write what goes before SVC_SERVER_INFO, and what goes after it. */
void uploads_announce(Level *level, ServerClient *client);
void uploads_announce_program(Level *level, ServerClient *client);
/* Stops what is under way, and tells the client so. */
void uploads_stop(ServerClient *client);
void uploads_free(ServerClient *client);

/* The client's `download` and `sv_startdownload`, and its CLC_DOWNLOAD_ACK. */
void uploads_ask(Level *level, ServerClient *client, const Args *args);
void uploads_start(Level *level, ServerClient *client, const Args *args);
void uploads_read_ack(Level *level, ServerClient *client, Reader *in);

/* Call it once in each tick. */
void uploads_send(Level *level, double step);
