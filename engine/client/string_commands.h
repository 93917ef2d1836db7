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
} StringCommands;

bool string_commands_declare(StringCommands *string_commands, Game *game);
/* Says goodbye, and closes the link, if there is one. */
void string_commands_close(StringCommands *string_commands);
void string_commands_free(StringCommands *string_commands);

/* These four do nothing without a link. */
void string_commands_send(StringCommands *string_commands, const char *format, ...) PRINTF_LIKE(2, 3);
void upstream_send_move(StringCommands *string_commands, const MoveCommand *move);
void string_commands_send_numbered_moves(StringCommands *string_commands, const NumberedMoves *moves);
void string_commands_answer_signon(StringCommands *string_commands, int stage);

/* Takes a piece of SVC_STUFF_TEXT, and runs each line that it completes. */
void string_commands_stuff(StringCommands *string_commands, const char *text);
