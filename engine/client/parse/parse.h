/* Applies what a server says to the game. */
#pragma once

#include "engine/client/client.h"
#include "engine/client/parse/waiting_level.h"
#include "engine/client/string_commands.h"

typedef struct {
    Game *game;
    ServerLink *server;
    StringCommands *string_commands; /* answers the signon */
    Writer stuffed;                  /* a console line from the server that has yet to end */
    WaitingLevel waiting;
    Farewell farewell;
} Parser;

typedef struct {
    int levels_begun;
    bool named_track; /* it is in Game.music_track */
    bool ended;       /* the server has said goodbye */
    bool had_block;   /* of a download, so the packet is of no use to a demo */
} ParseResult;

/* Whether the messages come from a server in another program. */
static inline bool parse_is_distant(const Parser *parser)
{
    return parser->server->link && !parser->server->link->local;
}

/* `packet` holds any number of whole messages. With `trace`, each one's name is logged. */
bool parse_packet(Parser *parser, Bytes packet, bool trace, ParseResult *result, Error *error);
