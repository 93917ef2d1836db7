/* How long the signon was at each moment. Game code may add static entities and ambient sounds to it in play, and a
 * player who joins after a rewind must not be told of those that were undone. */
#pragma once

#include "engine/base/array.h"

typedef struct Level Level;

/* The counts are those of LevelNet's lists, and of the precached effects. */
typedef struct {
    uint32_t moment;
    size_t size, breaks, entities, effects;
} SignonMark;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(SignonMark) all; /* one for each moment at which it had changed, oldest first */
    size_t size;           /* the last one's, which every tick looks at */
} SignonMarks;

/* False when memory runs out. */
bool signon_marks_note(SignonMarks *marks, const Level *level, uint32_t moment);
/* The present must have been noted. Each client takes back its own copies: see client/rewind/static_messages.h. */
void signon_marks_go_back(SignonMarks *marks, Level *level, uint32_t moment);
