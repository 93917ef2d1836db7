/* Runs the player's moves ahead of the server, with the server's own movement code and a guess at what game code adds
 * to it: jumping, and swimming up. */
#pragma once

#include "engine/client/media.h"
#include "engine/client/predict/motion.h"

/* It may be copied, to try a move. */
typedef struct {
    const Motion *motion; /* which it started from */
    const Media *media;
    Body body;
    bool jump_held;
    double seconds; /* since then */
} PredictedMove;

/* Completes a gathered motion: frees the player from what rounding has put them in, and finds the ground and the water.
 * A player who is stuck all the same is not predictable. */
void predicted_move_prepare(Motion *motion, const Media *media);
PredictedMove predicted_move_from(const Motion *motion, const Media *media);
/* One of the server's ticks. */
void predicted_move_run(PredictedMove *predicted_move, const MoveCommand *move);
/* The entity that the player stands on. NULL for the world, and in the air. */
const Solid *predicted_move_ground(const PredictedMove *predicted_move);
