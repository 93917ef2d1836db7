/* Writes the two RIFF formats that a film needs: an uncompressed AVI for a pipe, and a WAV. Sound is 16-bit stereo. */
#pragma once

#include "engine/base/writer.h"

enum { RIFF_PAIR_BYTES = 4 };

typedef struct {
    int width, height;
    uint32_t rate, scale; /* frames a second, as a fraction */
    uint32_t sound_rate;  /* 0 for a silent film */
} AviFormat;

/* The bytes in a frame of I420. */
size_t avi_frame_bytes(const AviFormat *format);
/* It states no length, so chunks may follow without end, and there is no index. */
void avi_write_header(Writer *out, const AviFormat *format);
/* The frame's bytes follow this. */
void avi_begin_frame(Writer *out, const AviFormat *format);
void avi_write_sound(Writer *out, const float *left_right, size_t pairs);

void wav_write_header(Writer *out, uint32_t rate, uint64_t pairs);
void wav_write_samples(Writer *out, const float *left_right, size_t pairs);
