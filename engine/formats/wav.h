/* WAV files: PCM of 8, 16, 24 or 32 bits, or floats, with any number of channels. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"

/* A sound effect: one channel, at the file's own rate. */
typedef struct Sample {
    const int16_t *frames;
    uint32_t frame_count; /* may be 0 */
    uint32_t rate;        /* frames a second */
    bool loops;
    uint32_t loop_start; /* below frame_count; the loop runs to the end */
} Sample;

/* Whether a sound is one for wav_parse: it starts as a WAV file does, or is named as one and starts as no other format
 * does. */
bool wav_recognise(Bytes file, const char *name);
/* Mixes the channels down to one. Keeps nothing of `file`. */
bool wav_parse(Bytes file, Arena *arena, Sample *sample, Error *error);

/* A file's frames, left in place, for streaming. */
typedef struct {
    const uint8_t *data;
    uint32_t frame_count;
    uint32_t rate;
    uint32_t stated_size; /* of the data, in bytes; more than there is if the parser saw only the file's start */
    uint32_t channels;
    uint32_t value_size; /* in bytes */
    bool is_float;
    bool loops;
    uint32_t loop_start;
} WavLayout;

bool wav_parse_layout(Bytes file, WavLayout *layout, Error *error);
/* From -1 to 1. */
float wav_value(const WavLayout *layout, uint32_t frame, uint32_t channel);
