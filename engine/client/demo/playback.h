/* Hands out a demo's messages as they fall due, and times a `timedemo`. */
#pragma once

#include "engine/client/demo/seek.h"
#include "engine/client/demo/stopwatch.h"

/* A zeroed one is not playing. */
typedef struct {
    bool playing, paused, timing, is_cut_off;
    char name[NAME_SIZE];
    DemoWindow *file;
    Demo demo, before_block; /* the read position, and what it was one block earlier */
    double length, mark_in, mark_out;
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

/* Call these around a frame's reading, and between them read messages while one is due. If the second is not called, a
 * seek continues in the next frame. */
void playback_begin_frame(Playback *playback, Game *game, const Clock *clock);
void playback_end_frame(Playback *playback, Game *game);
bool playback_is_due(const Playback *playback, const Game *game);
/* Returns the next message, and sets the game's view angles as recorded. The demo must not be at its end. */
bool playback_read(Playback *playback, Game *game, Bytes *message, Error *error);
