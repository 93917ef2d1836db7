/* One Sample as it plays. Private to engine/sound.
 *
 * Resampling costs far more than adding, so voices of one rate are added up at that rate, and resampled together. */
#pragma once

#include "engine/formats/wav.h"
#include "engine/sound/resampler.h"

enum { VOICE_BLOCK_FRAMES = 256, VOICE_BUS_FRAMES = 1024, VOICE_BUSES = 8 };

typedef struct {
    float left, right;
} Gains;

typedef struct {
    const Sample *sample; /* NULL once it has ended */
    Resampler resampler;
    uint64_t position; /* in a loop, it may lie past the sample's end */
    Gains gains;       /* as the last block ended */
} Voice;

/* The sum of some voices, at their own rate, for `count` frames of the output. */
typedef struct {
    Resampler resampler;
    uint32_t fraction;
    float *frames;
    size_t count;
    float slide[VOICE_BUS_FRAMES]; /* how far each frame is from the old gains to the new, from 0 to 1 */
    float left[VOICE_BUS_FRAMES], right[VOICE_BUS_FRAMES];
} VoiceBus;

/* A zeroed one is empty and ready. */
typedef struct {
    VoiceBus buses[VOICE_BUSES];
    size_t bus_count;
    uint32_t clock;   /* frames of output so far, which keeps voices of one rate in step */
    size_t resampled; /* buses so far */
} VoiceBlock;

/* False, and the voice has ended, if there is nothing to play. */
bool voice_begin(Voice *voice, const Sample *sample, FilterBank *bank, uint32_t rate);
/* Mixes up to VOICE_BLOCK_FRAMES stereo frames, sliding to new gains so that no change clicks. They have been added to
 * `frames` once the block ends. Returns whether it could be heard: a silent voice only moves on. */
bool voice_mix(Voice *voice, Gains gains, VoiceBlock *block, float *frames, size_t count);
void voice_end_block(VoiceBlock *block, size_t count);
