/* A level's recent past, for rewinding. Copying the world in every tick would cost as much as running it, so a snapshot
 * is kept only now and then, as a keyframe, with a journal of what came from outside in the ticks after it. rewind.c
 * reaches any tick by restoring a keyframe and running those ticks again.
 *
 * A moment is the state between two ticks. Moments are numbered by the ticks that have been kept in this level. */
#pragma once

#include "engine/net/messages.h"
#include "engine/server/clients/server_client.h"
#include "engine/server/history/block_pool.h"

typedef struct Level Level;

enum { HISTORY_SEGMENTS = 2048 };

/* A keyframe holds a snapshot of the cvars, each client's wish, and a snapshot of the level. The journal has an entry
 * for each tick: a snapshot of the cvars, which is empty if they have not changed, the step, and the inputs. */
typedef struct {
    uint32_t moment;
    double time;
    BlockChain keyframe, journal;
} HistorySegment;

/* An input is the client's entity, one of these, and a MoveCommand or a message. */
typedef enum { HISTORY_MOVE, HISTORY_MESSAGE } HistoryInput;

typedef struct LevelHistory {
    double seconds; /* to keep */
    size_t budget;  /* in bytes */
    BlockPool pool;
    HistorySegment segments[HISTORY_SEGMENTS]; /* a ring */
    size_t first, count;
    uint32_t moment;      /* the present */
    uint32_t players;     /* a bit for each client that has been there throughout */
    double keyframe_time; /* the level's, at the last keyframe; 0 if the next tick must start with one */
    double keyframe_cost, ticks_cost, tick_began; /* real seconds: of one keyframe, and of the ticks since the last */
    bool is_noting;                               /* the tick that runs will be kept */
    uint32_t cvar_changes;                        /* as counted when `cvars` was taken */
    Writer cvars;                                 /* as the journal has them */
    Writer entry, scratch;

    /* For rewind.c. */
    Writer replayed;
    Reader inputs; /* of the tick that is being run again */
    char shown_styles[NET_MAX_LIGHT_STYLES][LIGHT_STYLE_SIZE];
} LevelHistory;

/* These do nothing in a level that keeps no history. */
void history_destroy(Level *level);
void history_begin_tick(Level *level, double step);
void history_note_move(Level *level, const ServerClient *client, const MoveCommand *move);
/* A client's command or request, which game code may see. */
void history_note_message(Level *level, const ServerClient *client, Bytes message);
void history_end_tick(Level *level, bool time_passed);
/* The level has been changed in a way that the journal does not hold, so the next tick starts with a keyframe. */
void history_note_change(Level *level);

static inline HistorySegment *history_segment(LevelHistory *history, size_t index)
{
    return &history->segments[(history->first + index) % HISTORY_SEGMENTS];
}

/* False while a player is joining or leaving. */
bool history_follow_players(Level *level);
void history_take_keyframe(Level *level);
/* Adds a tick to the journal, and moves on to the next moment. */
void history_add_entry(LevelHistory *history, Bytes entry);
/* Goes back to the last keyframe at or before `moment`, and forgets all that follows. Returns its journal. */
Reader history_restore_keyframe(Level *level, uint32_t moment);
