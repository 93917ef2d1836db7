/* Moves about in a demo. A demo can only be read forwards, so going back resumes from a bookmark, and either way the
 * messages up to the goal are applied at once, unseen and unheard. */
#pragma once

#include "engine/client/game.h"
#include "engine/net/demo.h"

typedef struct {
    uint32_t number;
    DeltaState state;
} MarkedEntity;

/* All of a Game that a demo changes after the signon. Without deltas, each update states the entities in full. */
typedef struct {
    Demo demo;
    ClientState state;
    Timeline timeline;
    Player player;
    LightStyles styles;
    Atmosphere atmosphere;
    int music_track;
    size_t setup_size;
    size_t first_entity, entity_count; /* in Seek.entities */
} Bookmark;

/* A zeroed one has no goal. */
typedef struct {
    bool wanted;
    double goal; /* on Demo.seconds' clock */

    ARRAY(Demo) levels;        /* where each one began, up to the present one */
    ARRAY(Bookmark) bookmarks; /* in the present level, up to now */
    ARRAY(MarkedEntity) entities;
} Seek;

void seek_free(Seek *seek);

/* Call this before each block is read. */
void seek_note_progress(Seek *seek, const Demo *demo, Game *game);
/* `before` is the demo as it was before the block that began a level. */
void seek_note_level(Seek *seek, const Demo *before);

/* Goes back, if the goal is behind. Then read blocks for as long as seek_falls_short, and call seek_end. */
void seek_begin(Seek *seek, Demo *demo, Game *game);
bool seek_falls_short(const Seek *seek, const Demo *demo, const Game *game);
void seek_end(Seek *seek, const Demo *demo, Game *game);
