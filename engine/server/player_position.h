/* Where the first player stands, carried over a restart of the level, for live reload. */
#pragma once

#include "engine/server/server.h"

typedef struct {
    bool present;
    Vec3 origin, angles;
    float flight;   /* the move type of `noclip` or `fly`, or 0 */
    int32_t cheats; /* the flags of `god` and `notarget` */
} PlayerPosition;

/* Zeroed unless the player is in the game. */
PlayerPosition player_position_of(const Server *server);
/* Does nothing unless the player is in the game and `position.present` is set. It does not turn the client's view. */
void player_position_restore(Server *server, PlayerPosition position);
