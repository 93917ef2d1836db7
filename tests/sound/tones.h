/* Makes pure tones, and measures how pure a mixed one is. */
#pragma once

#include "engine/base/writer.h"
#include "engine/formats/wav.h"

/* Half of full scale. It lives in `arena`. */
Sample tone_sample(double hertz, uint32_t rate, uint32_t frame_count, bool loops, Arena *arena);
/* Starts a WAV file with its format chunk. Chunks may follow, since the RIFF size is not filled in. */
void tone_wav_begin(Writer *out, uint32_t format, uint32_t channels, uint32_t rate, uint32_t bits);
void tone_wav_chunk(Writer *out, const char *name, const void *data, size_t size);

/* Whether an extension is a tracker's, for which tones/ has no file. */
bool tone_is_module(const char *extension);

typedef struct {
    double amplitude; /* of the tone */
    double noise_db;  /* all else, against half of full scale */
} ToneFit;

/* Fits a sine to one ear of stereo frames, which should hold a whole number of its cycles. */
ToneFit tone_fit(const float *frames, size_t count, int ear, double hertz, uint32_t rate);
