/* The server's side of prediction: runs a client's numbered moves, and tells it exactly how its player is moving. */
#pragma once

#include "engine/base/writer.h"
#include "engine/console/command.h"
#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Tells a remote client that prediction is available. To other engines the message is a console comment. */
void predicted_moves_offer(ServerClient *client);
/* The client's command `predict VERSION`. */
void predicted_moves_ask(Level *level, ServerClient *client, const Args *args);

/* Reads CLC_NUMBERED_MOVES. */
void predicted_moves_read(ServerClient *client, Reader *in);
/* Call this before a tick. It applies the client's next queued move. */
void predicted_moves_apply_next(Level *level, ServerClient *client);
/* Runs PlayerPreThink, and learns from it how this game jumps. */
void predicted_moves_pre_think(Level *level, QcEntity player);

/* Writes SVC_MOTION, if the client has asked for it. */
void predicted_moves_write(Level *level, const ServerClient *client, Writer *out);
