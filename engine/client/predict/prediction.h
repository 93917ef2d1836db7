/* Shows the player where the moves that are still on their way will put it, on a Sconce server that is not in this
 * process. Where the server then disagrees, the picture glides to its answer. See docs/multiplayer.md. */
#pragma once

#include "engine/net/prediction.h"

typedef struct Client Client;

enum { PREDICTION_MOVES = 256 };

/* What is known in one level. A zeroed one has been offered nothing. */
typedef struct {
    bool offered, asked;
    bool has_motion;
    Motion motion; /* the latest */

    uint32_t first_move; /* the first that was sent in this level, or 0 */
    double unspent;      /* seconds since the last one */

    /* Where the last picture expected that move to end. */
    bool has_guess;
    Vec3 guess;
    Solid ground; /* entity 0 unless it stood on something that may move */
    Vec3 error;   /* of earlier guesses, still in the picture */

    /* The player in the picture. */
    bool shown;
    Vec3 origin, velocity;
    bool on_ground;
} Prediction;

/* These outlast a level, so that a move which is late for one is not taken for a move in the next. */
typedef struct {
    uint32_t last;
    MoveCommand moves[PREDICTION_MOVES]; /* by number, in a ring */
} SentMoves;

/* While this holds, prediction_advance sends the moves, at the server's rate. */
bool prediction_sends_moves(const Client *client);
/* Call it after a frame's messages, before game_update. */
void prediction_advance(Client *client, double seconds);
