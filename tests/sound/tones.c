#include "tests/sound/tones.h"
#include <string.h>

#include "tests/support/test.h"

Sample tone_sample(double hertz, uint32_t rate, uint32_t frame_count, bool loops, Arena *arena)
{
    int16_t *frames = ARENA_NEW(arena, int16_t, frame_count);
    assert_non_null(frames);
    for (uint32_t i = 0; i < frame_count; i++)
        frames[i] = (int16_t)lrint(16384 * sin(2 * PI * hertz * i / rate));
    return (Sample){frames, frame_count, rate, loops, 0};
}

void tone_wav_begin(Writer *out, uint32_t format, uint32_t channels, uint32_t rate, uint32_t bits)
{
    writer_put(out, "RIFF\0\0\0\0WAVEfmt ", 16);
    writer_u32(out, 16);
    writer_u16(out, format);
    writer_u16(out, channels);
    writer_u32(out, rate);
    writer_u32(out, rate * channels * bits / 8);
    writer_u16(out, channels * bits / 8);
    writer_u16(out, bits);
}

void tone_wav_chunk(Writer *out, const char *name, const void *data, size_t size)
{
    writer_put(out, name, 4);
    writer_u32(out, (uint32_t)size);
    writer_put(out, data, size);
    writer_zeros(out, size & 1);
}

bool tone_is_module(const char *extension)
{
    return strstr(".it.s3m.xm.mod.umx", extension) != NULL;
}

ToneFit tone_fit(const float *frames, size_t count, int ear, double hertz, uint32_t rate)
{
    const double step = 2 * PI * hertz / rate;
    double sine = 0, cosine = 0, rest = 0;
    for (size_t i = 0; i < count; i++) {
        sine += frames[2 * i + ear] * sin(step * (double)i) * 2 / (double)count;
        cosine += frames[2 * i + ear] * cos(step * (double)i) * 2 / (double)count;
    }
    for (size_t i = 0; i < count; i++)
        rest += pow(frames[2 * i + ear] - sine * sin(step * (double)i) - cosine * cos(step * (double)i), 2);
    return (ToneFit){hypot(sine, cosine), 10 * log10(rest / (double)count / 0.125 + 1e-20)};
}
