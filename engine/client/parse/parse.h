/* Applies what a server says to the game. */
#pragma once

#include "engine/client/string_commands.h"

typedef struct {
    Game *game;
    const ServerLink *server;
    StringCommands *string_commands; /* answers the signon */
    Writer stuffed;                  /* a console line from the server that has yet to end */
} Parser;

typedef struct {
    Bytes plain; /* the packet, less what only Sconce can read */
    int levels_begun;
    bool named_track; /* it is in Game.music_track */
    bool ended;       /* the server has said goodbye */
} ParseResult;

/* `packet` holds any number of whole messages. With `trace`, each one's name is logged. */
bool parse_packet(Parser *parser, Bytes packet, bool trace, ParseResult *result, Error *error);
