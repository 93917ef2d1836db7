/* In split screen, the server tells each local player of the same sound. This finds the repeats. */
#pragma once

#include "engine/sound/mixer.h"

enum { RECENT_SOUNDS = 512 };

typedef struct {
    SoundStart start;
    double time;
    unsigned players; /* a bit for each who has been told of it */
} RecentSound;

/* Starts zeroed. */
typedef struct {
    RecentSound ring[RECENT_SOUNDS];
    size_t count; /* of all that were ever added */
} RecentSounds;

/* Whether another player has just been told of this sound. If not, it is noted. `time` is in seconds. */
bool recent_sounds_is_repeat(RecentSounds *recent, const SoundStart *start, double time);
