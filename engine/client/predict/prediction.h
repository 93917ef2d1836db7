/* Client-side prediction, with PEXT2_PREDINFO: the player is drawn where the unacknowledged moves will put them.
 * When the server disagrees, the view moves smoothly to its result. See docs/formats.md. */
#pragma once

#include "engine/client/predict/motion.h"

typedef struct Client Client;

enum { PREDICTION_MOVES = 256 };

/* The state of prediction in one level. It starts zeroed. */
typedef struct {
    uint16_t last_run; /* the number of the last move that the server has run */
    bool has_news;     /* an update has come since `motion` was gathered */
    Motion motion;
    MotionGuesses guesses;

    uint32_t first_move; /* the first that was sent in this level, or 0 */
    double unspent;      /* seconds since the last one */

    /* Where the last picture expected that move to end. */
    bool has_guess;
    Vec3 guess;
    Solid ground; /* entity 0 unless it stood on something that may move */
    Vec3 error;   /* left over from wrong predictions, and still being smoothed out */

    /* The predicted player, as drawn. */
    bool shown;
    Vec3 origin, velocity;
    bool on_ground;
} Prediction;

/* Move numbers continue across levels, so that a late move from one level is not mistaken for a move in the next. */
typedef struct {
    uint32_t last;
    MoveCommand moves[PREDICTION_MOVES]; /* by number, in a ring */
} SentMoves;

/* While this holds, prediction_advance sends the moves, at the server's rate. */
bool prediction_sends_moves(const Client *client);
/* Call it after a frame's messages, before game_update. */
void prediction_advance(Client *client, double seconds);
