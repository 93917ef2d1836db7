/* A level's recent past, for rewinding. Copying the world in every tick would cost as much as running it, so a snapshot
 * is kept only now and then, as a keyframe, with a journal of what came from outside in the ticks after it. rewind.c
 * reaches any tick by restoring a keyframe and running those ticks again.
 *
 * A moment is the state between two ticks. Moments are numbered by the ticks that have been kept in this level. */
#pragma once

#include "engine/net/messages.h"
#include "engine/server/clients/server_client.h"
#include "engine/server/history/block_pool.h"
#include "engine/server/history/signon_marks.h"

typedef struct Level Level;

enum { HISTORY_SEGMENTS = 2048, SEGMENT_KEYFRAMES = 12 };

/* A keyframe holds a snapshot of the cvars, each client's wish, and a snapshot of the level. The journal has an entry
 * for each tick: a snapshot of the cvars, which is empty if they have not changed, the step, and the inputs. */
typedef struct {
    uint32_t moment;
    double time;
    BlockChain journal;
    bool is_interim; /* it is joined to the segment before it, once it is no longer among the newest */
    /* Play takes only the first. Running backwards adds spare ones, `spacing` ticks apart. */
    uint32_t keyframe_count, most_keyframes, spacing;
    BlockChain keyframes[SEGMENT_KEYFRAMES];
} HistorySegment;

/* An input is the client's entity, one of these, and a MoveCommand or a message. */
typedef enum { HISTORY_MOVE, HISTORY_MESSAGE } HistoryInput;

typedef struct LevelHistory {
    double seconds; /* to keep */
    size_t budget;  /* in bytes */
    BlockPool pool;
    size_t first, count;
    uint32_t moment;      /* the present */
    uint32_t players;     /* a bit for each client that has been there throughout */
    double keyframe_time; /* the level's, at the last lasting keyframe; 0 if the next tick must start with one */
    double keyframe_cost, ticks_cost, tick_began; /* real seconds: of one keyframe, and of the ticks since the last */
    bool took_keyframe;                           /* in the last tick */
    bool is_noting;                               /* the tick that runs will be kept */
    uint32_t cvar_changes;                        /* as counted when `cvars` was taken */
    Writer cvars;                                 /* as the journal has them */
    Writer entry;
    Writer keyframe; /* that is being taken or restored */
    SignonMarks signon;
    HistorySegment segments[HISTORY_SEGMENTS]; /* a ring */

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
/* Most of a snapshot's cost in new memory is in touching its pages, so a save borrows the keyframes' empty buffer. What
 * is left in `room` after the second call is the caller's to free. */
Writer history_lend_room(Level *level);
void history_take_back_room(Level *level, Writer *room);

static inline HistorySegment *history_segment(LevelHistory *history, size_t index)
{
    return &history->segments[(history->first + index) % HISTORY_SEGMENTS];
}

/* False while a player is joining or leaving. */
bool history_follow_players(Level *level);
/* Restores the last keyframe that a segment has at or before `*moment`, and changes that to the keyframe's. Returns the
 * segment's journal from there on. */
Reader history_restore_keyframe(Level *level, HistorySegment *segment, uint32_t *moment);
/* Adds the level as it stands to a segment, as its next spare keyframe. With no room, the segment gets no more. */
void history_add_keyframe(Level *level, HistorySegment *segment);
/* Makes `moment` the present, which leaves it in the last segment. */
void history_forget_after(LevelHistory *history, uint32_t moment);
/* Ends the last segment's journal with that many of the bytes that history_restore_keyframe has read. */
void history_cut_journal(LevelHistory *history, size_t size);
