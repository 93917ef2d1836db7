/* The text that client and server exchange: the signon's answers and the player's commands one way, and console
 * lines the other. */
#pragma once

#include "engine/client/game.h"

typedef struct {
    Game *game;
    Link *link;       /* NULL in a demo, and when not connected */
    Writer outgoing;  /* room for one message */
    Writer stuffed;   /* a line that has yet to end */
    const char *name; /* cvar */
    int colours;      /* cvar: shirt << 4 | pants */
} Dialogue;

bool dialogue_declare(Dialogue *dialogue, Game *game);
/* Says goodbye, and closes the link, if there is one. */
void dialogue_close(Dialogue *dialogue);
void dialogue_free(Dialogue *dialogue);

/* These four do nothing without a link. */
void dialogue_send_command(Dialogue *dialogue, const char *format, ...) PRINTF_LIKE(2, 3);
void dialogue_send_move(Dialogue *dialogue, const MoveCommand *move);
void dialogue_send_numbered_moves(Dialogue *dialogue, const NumberedMoves *moves);
void dialogue_answer_signon(Dialogue *dialogue, int stage);

/* Takes a piece of SVC_STUFF_TEXT, and runs each line that it completes. */
void dialogue_stuff(Dialogue *dialogue, const char *text);
