/* Game code that moves its players itself, in SV_RunClientCommand. It is given one move in each tick. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Sets the `input_*` globals from the client's last move, and calls the function. */
void own_moves_run(Level *level, const ServerClient *client);
/* Moves an entity as a player, by those globals. It jumps too, unless game code has just seen to that. */
void own_moves_run_standard(Level *level, QcEntity entity);
