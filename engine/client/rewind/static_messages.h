/* The static entities and ambient sounds that the server has told of. No protocol can remove one, so a rewind does it
 * by a comment, `//unmake COUNT`, which a demo can hold too. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/writer.h"

typedef struct Game Game;

typedef struct {
    uint32_t start, size;  /* in Game.setup */
    uint32_t entity_count; /* of Game.statics, with this message's */
} StaticMessage;

/* Oldest first. */
typedef ARRAY(StaticMessage) StaticMessages;

/* Call it with each message that has just been added to Game.setup. */
void static_messages_note(Game *game, Bytes message);
/* Writes the message that has a client call the function below. */
void static_messages_write_unmake(size_t count, Writer *out);
/* Takes back the last `count` of them. */
void static_messages_unmake(Game *game, size_t count);
