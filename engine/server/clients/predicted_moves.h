/* The server's side of prediction: runs a client's numbered moves, and tells it exactly how its player is moving. */
#pragma once

#include "engine/base/writer.h"
#include "engine/console/command.h"
#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Tells a distant client that it may ask. Other engines see a comment. */
void motion_offer(ServerClient *client);
/* The client's command `predict VERSION`. */
void motion_ask(Level *level, ServerClient *client, const Args *args);

/* Reads CLC_NUMBERED_MOVES. */
void motion_read_moves(ServerClient *client, Reader *in);
/* Before a tick: puts the next of them into effect. */
void motion_take_move(Level *level, ServerClient *client);
/* Runs PlayerPreThink, and learns from it how this game jumps. */
void motion_pre_think(Level *level, QcEntity player);

/* Writes SVC_MOTION, if the client has asked for it. */
void motion_write(Level *level, const ServerClient *client, Writer *out);
