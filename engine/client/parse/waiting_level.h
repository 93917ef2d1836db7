/* The parser's side of level_gate.h. The packets that come while a level waits are read twice: at once, for the
 * downloads and the prints that they hold, and again once the level is let in. */
#pragma once

#include "engine/base/error.h"
#include "engine/client/level_gate.h"
#include "engine/client/media.h"

typedef struct {
    LevelGate gate; /* may be zeroed */
    bool server_has_downloads;
    bool is_waiting, is_let_in, is_replaying;
    Writer packets; /* from SVC_SERVER_INFO on, each after its 32-bit length */
    Writer late;    /* the bodies of this level's SVC_PRECACHE messages whose files are missing */
} WaitingLevel;

/* Keeps a packet for the second reading. */
bool waiting_level_keep(WaitingLevel *waiting, Bytes packet, Error *error);
/* Whether a message of that kind can be read with no map. The others come only in updates of the level before. */
bool waiting_level_can_read(uint8_t kind);
/* Whether the line belongs to downloads. If so it goes to the gate, unless `live` is false. */
bool waiting_level_take_line(WaitingLevel *waiting, const char *line, bool live);
/* Notes a late precache, and tells the gate, if its file is missing. `index` is as in SVC_PRECACHE. */
void waiting_level_note_late(WaitingLevel *waiting, const Media *media, uint32_t index, const char *name);
bool waiting_level_load_late(WaitingLevel *waiting, Media *media, Error *error);
/* For when the client leaves a server or a demo. */
void waiting_level_end(WaitingLevel *waiting);
