/* Hands out a demo's messages as they fall due, and times a `timedemo`. */
#pragma once

#include "engine/client/demo/seek.h"
#include "engine/client/demo/stopwatch.h"

/* A zeroed one is not playing. */
typedef struct {
    bool playing, paused, timing;
    char name[NAME_SIZE];
    DemoWindow *file;
    Demo demo, before_block; /* the second is one block behind */
    double length;
    float speed;
    Seek seek;
    uint32_t changes;

    uint32_t frame; /* from 1 */
    bool frame_fed; /* a timed frame has had its message */
    Stopwatch watch;
} Playback;

/* `name` may lack its ".dem". On failure `playback` is as it was, which must be zeroed. */
bool playback_open(Playback *playback, Files *files, const char *name, Error *error);
void playback_close(Playback *playback);

/* Between these two, read a message for as long as one is due. Without the second, a seek goes on in the next
 * frame. */
void playback_begin_frame(Playback *playback, Game *game, const Clock *clock);
void playback_end_frame(Playback *playback, Game *game);
bool playback_is_due(const Playback *playback, const Game *game);
/* Gives the next message, and the game its aim. The demo must not be at its end. */
bool playback_read(Playback *playback, Game *game, Bytes *message, Error *error);
