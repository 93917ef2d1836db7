/* Doors, lifts and trains: they go through the world, and carry, shove or are stopped by other entities. */
#pragma once

#include "engine/qc/qc.h"

typedef struct Level Level;

/* Moves for this step, or until its next think, which it times by its own clock, `ltime`. */
void pusher_run(Level *level, QcEntity pusher);
