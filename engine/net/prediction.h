/* The two messages that let a Sconce client predict its player on a Sconce server: see docs/formats.md.
 * A writer puts the message's first byte; a reader is called after it, and sets the Reader's `failed` if it is bad. */
#pragma once

#include "engine/net/messages.h"

enum { NET_PREDICTION_VERSION = 1, NET_MAX_NUMBERED_MOVES = 8, NET_MAX_SOLIDS = 8 };

/* CLC_NUMBERED_MOVES. */
typedef struct {
    uint32_t first; /* the number of moves[0], from 1 */
    size_t count;
    MoveCommand moves[NET_MAX_NUMBERED_MOVES];
} NumberedMoves;

void net_write_numbered_moves(Writer *out, const NumberedMoves *moves);
NumberedMoves net_read_numbered_moves(Reader *in);

enum {
    MOTION_PREDICTABLE = 1 << 0, /* the player is alive and steering, and time runs */
    MOTION_FLYING = 1 << 1,
    MOTION_NOCLIP = 1 << 2,
    MOTION_ON_GROUND = 1 << 3,
    MOTION_WATER_JUMPING = 1 << 4,
    MOTION_JUMP_HELD = 1 << 5,    /* the button must be let go before the next jump */
    MOTION_JUMP_REPEATS = 1 << 6, /* in this game it never must */
    MOTION_NO_STEP = 1 << 7,
    MOTION_FREE_NOCLIP = 1 << 8,
};

/* An entity that the player can bump into. */
typedef struct {
    uint16_t entity;
    uint16_t model; /* of a brush entity; 0 for a box */
    Vec3 origin;
    Box box;
} Solid;

/* SVC_MOTION: the player at the end of a tick, and all that the next ticks depend on. */
typedef struct {
    uint32_t last_move; /* the number of the last move that was run; 0 for none */
    uint16_t flags;
    uint16_t player, ground_entity;
    uint8_t water_level;
    Vec3 origin, velocity, angles;
    Box box;
    float eye_height;
    float hold_seconds; /* until Body.hold_until */
    float water_jump_x, water_jump_y;

    float step; /* seconds in a tick */
    float gravity, max_velocity, max_speed, accelerate, friction, edge_friction, stop_speed, jump_speed;

    size_t solid_count;
    Solid solids[NET_MAX_SOLIDS];
} Motion;

void net_write_motion(Writer *out, const Motion *motion);
/* Every number in the result is finite, and small enough to compute with. */
Motion net_read_motion(Reader *in);
