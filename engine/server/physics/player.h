/* Player physics: the client's input becomes velocity, and velocity becomes movement. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Turns the client's input into velocity. Call it before physics_run. */
void player_steer(Level *level, const ServerClient *client);
/* The player's turn in the step: PlayerPreThink, movement, PlayerPostThink. */
void player_run(Level *level, QcEntity player);
/* Sets `idealpitch` from the slope of the stairs ahead, for those who play without mouse look. */
void player_set_ideal_pitch(Level *level, QcEntity player);
