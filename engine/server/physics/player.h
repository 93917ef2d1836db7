/* A player's entity: from the client's wish to velocity, and from velocity to movement. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Comes before the step's physics. */
void player_steer(Level *level, const ServerClient *client);
/* The player's turn in the step: PlayerPreThink, movement, PlayerPostThink. */
void player_run(Level *level, QcEntity player);
/* Sets `idealpitch` from the slope of the stairs ahead, for those who play without mouse look. */
void player_judge_slope(Level *level, QcEntity player);
