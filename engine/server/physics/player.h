/* Player physics: the client's input becomes velocity, and velocity becomes movement. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* Turns the client's input into velocity. Call it before physics_run. */
void player_steer(Level *level, const ServerClient *client);
/* The same for any entity and wish, and the move that follows it. */
void player_steer_by(Level *level, QcEntity player, MoveWish wish);
void player_move(Level *level, QcEntity player, int movetype);
/* Game code's forward, side and up speeds, within what a client could send. */
MoveWish player_wish_of(Vec3 speeds);
/* The player's turn in the step: PlayerPreThink, movement, PlayerPostThink. */
void player_run(Level *level, QcEntity player);
/* Sets `idealpitch` from the slope of the stairs ahead, for those who play without mouse look. */
void player_set_ideal_pitch(Level *level, QcEntity player);
