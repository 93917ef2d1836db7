/* Gathers where a prediction starts from, out of the deltas and the stats. Sconce's servers state all of it. vkQuake's
 * and QuakeSpasm-Spiked's give only the player's place and velocity, and the rest is guessed. */
#pragma once

#include "engine/move/move.h"
#include "engine/net/messages.h"

struct Game;

enum { MOTION_MOST_SOLIDS = 16 };

/* An entity that the player can bump into. */
typedef struct {
    uint16_t entity;
    uint16_t model; /* of a brush entity; 0 for a box */
    Vec3 origin;
    Box box;
} Solid;

/* The player at the end of a tick, and all that the next ticks depend on. Every number is small enough to compute
 * with. */
typedef struct {
    bool predictable; /* the player is alive and steering */
    Body body;        /* as the wire has rounded it, and with no water level or ground entity */
    MoveRules rules;
    float step; /* seconds in a tick */
    float jump_speed;
    bool jump_held;    /* the button must be let go before the next jump */
    bool jump_repeats; /* in this game it never must */

    size_t solid_count;
    Solid solids[MOTION_MOST_SOLIDS]; /* the nearest */
} Motion;

/* What has been learned of a server that does not state its rules. It starts zeroed. */
typedef struct {
    float max_speed, friction; /* 0 unless the server has named them */
    bool has_gravity;
    float gravity;
    bool jump_held;

    /* From the last update. */
    double time;
    bool on_ground;
    float rise, measured_gravity;
} MotionGuesses;

/* QuakeSpasm-Spiked names a few rules, in a string of backslashed keys and values at first and then one at a time. */
void motion_take_rule(MotionGuesses *guesses, const char *name, const char *value);

/* Call it after each update. `last_run` is the last move that the server has run. */
void motion_gather(Motion *motion, MotionGuesses *guesses, const struct Game *game, bool is_sconce,
                   const MoveCommand *last_run);
