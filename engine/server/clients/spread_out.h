/* Moves a co-op player to a free place nearby, when their own is taken. */
#pragma once

#include "engine/server/clients/server_client.h"

typedef struct Level Level;

/* For a player whom game code has just put in the level. On a map with too few starts they would telefrag another. */
void spread_out_newcomer(Level *level, QcEntity newcomer);
/* Links a body that has been away into the world. Someone may have come to stand there meanwhile. */
void spread_out_returner(Level *level, QcEntity player);
