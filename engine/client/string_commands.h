/* The text commands that the client sends to the server: its answers during the signon, the player's name and colours,
 * and console commands such as `god` and `say` that the server runs. */
#pragma once

#include "engine/client/game.h"
#include "engine/client/server_link.h"

typedef struct {
    Game *game;
    ServerLink *server;
    const char *name;   /* cvar */
    int colours;        /* cvar: shirt << 4 | pants */
    bool no_extensions; /* cvar */
} StringCommands;

bool string_commands_declare(StringCommands *string_commands, Game *game, ServerLink *server);
/* Asks the server for the signon stage that follows `stage`. */
void string_commands_answer_signon(StringCommands *string_commands, int stage);
/* Tells the server which protocol extensions the client knows. */
void string_commands_answer_pext(StringCommands *string_commands);
