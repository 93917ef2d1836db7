/* The server's side of prediction: runs a client's numbered moves, and tells it how its player moves. Only Sconce's
 * clients are told, since others would predict with QuakeWorld's physics, if at all. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Takes a move from a client with PEXT2_PREDINFO. */
void predicted_moves_add(Level *level, ServerClient *client, const MoveCommand *move);
/* Call this before a tick. It applies the client's next queued move. */
void predicted_moves_apply_next(Level *level, ServerClient *client);
/* Runs PlayerPreThink, and learns from it how this game jumps. */
void predicted_moves_pre_think(Level *level, QcEntity player);

/* Sets ClientPrediction.move_type. Call it after a tick, before the two below. */
void predicted_moves_update(Level *level, ServerClient *client);
/* A delta's `solid`: how the entity stands in this client's way. */
uint16_t predicted_moves_describe_solid(const Level *level, const ServerClient *client, QcEntity entity);
/* Sets the stats from STAT_MOVE_FLAGS on. */
void predicted_moves_describe_rules(const Level *level, const ServerClient *client, float stats[NET_MAX_STATS]);
