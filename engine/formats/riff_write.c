#include "engine/formats/riff_write.h"

#include "engine/base/scalar.h"

enum { TAG_BYTES = 4, WAVE_FORMAT_PCM = 1, AVI_IS_INTERLEAVED = 0x100, WAV_HEADER_BYTES = 44 };

/* Returns the place of the chunk's size, for end_chunk. `form` is the tag that a list begins with, or NULL. */
static size_t begin_chunk(Writer *out, const char *tag, const char *form)
{
    writer_put(out, tag, TAG_BYTES);
    const size_t size_at = out->size;
    writer_u32(out, 0);
    if (form)
        writer_put(out, form, TAG_BYTES);
    return size_at;
}

static void end_chunk(Writer *out, size_t size_at)
{
    writer_patch_u32(out, size_at, (uint32_t)(out->size - size_at - sizeof(uint32_t)));
}

static void write_words(Writer *out, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        writer_u32(out, words[i]);
}

static void write_sound_format(Writer *out, const char *tag, uint32_t rate)
{
    const size_t chunk = begin_chunk(out, tag, NULL);
    writer_u16(out, WAVE_FORMAT_PCM);
    writer_u16(out, 2);
    writer_u32(out, rate);
    writer_u32(out, rate * RIFF_PAIR_BYTES);
    writer_u16(out, RIFF_PAIR_BYTES);
    writer_u16(out, 16);
    end_chunk(out, chunk);
}

static void write_stream_header(Writer *out, const char *kind, uint32_t rate, uint32_t scale, uint32_t sample_bytes)
{
    const uint32_t words[13] = {[4] = scale, [5] = rate, [10] = sample_bytes};
    const size_t chunk = begin_chunk(out, "strh", kind);
    write_words(out, words, COUNT_OF(words));
    end_chunk(out, chunk);
}

size_t avi_frame_bytes(const AviFormat *format)
{
    return (size_t)format->width * (size_t)format->height / 2 * 3;
}

static void write_picture_stream(Writer *out, const AviFormat *format)
{
    enum { BITMAP_HEADER_BYTES = 40, BITS_A_PIXEL = 12 };
    const size_t list = begin_chunk(out, "LIST", "strl");
    write_stream_header(out, "vids", format->rate, format->scale, 0);
    const size_t chunk = begin_chunk(out, "strf", NULL);
    write_words(out, (uint32_t[]){BITMAP_HEADER_BYTES, (uint32_t)format->width, (uint32_t)format->height}, 3);
    writer_u16(out, 1);
    writer_u16(out, BITS_A_PIXEL);
    writer_put(out, "I420", TAG_BYTES);
    write_words(out, (uint32_t[5]){(uint32_t)avi_frame_bytes(format)}, 5);
    end_chunk(out, chunk);
    end_chunk(out, list);
}

void avi_write_header(Writer *out, const AviFormat *format)
{
    const uint32_t microseconds = (uint32_t)((uint64_t)1000000 * format->scale / format->rate);
    const uint32_t words[14] = {microseconds, [3] = AVI_IS_INTERLEAVED, [6] = format->sound_rate ? 2 : 1,
                                [8] = (uint32_t)format->width, [9] = (uint32_t)format->height};
    begin_chunk(out, "RIFF", "AVI ");
    const size_t headers = begin_chunk(out, "LIST", "hdrl"), main_header = begin_chunk(out, "avih", NULL);
    write_words(out, words, COUNT_OF(words));
    end_chunk(out, main_header);
    write_picture_stream(out, format);
    if (format->sound_rate) {
        const size_t list = begin_chunk(out, "LIST", "strl");
        write_stream_header(out, "auds", format->sound_rate, 1, RIFF_PAIR_BYTES);
        write_sound_format(out, "strf", format->sound_rate);
        end_chunk(out, list);
    }
    end_chunk(out, headers);
    begin_chunk(out, "LIST", "movi");
}

void avi_begin_frame(Writer *out, const AviFormat *format)
{
    writer_patch_u32(out, begin_chunk(out, "00dc", NULL), (uint32_t)avi_frame_bytes(format));
}

void avi_write_sound(Writer *out, const float *left_right, size_t pairs)
{
    const size_t chunk = begin_chunk(out, "01wb", NULL);
    wav_write_samples(out, left_right, pairs);
    end_chunk(out, chunk);
}

void wav_write_header(Writer *out, uint32_t rate, uint64_t pairs)
{
    /* Readers take the largest size to mean that the sound runs to the end of the file. */
    const bool fits = pairs < (UINT32_MAX - WAV_HEADER_BYTES) / RIFF_PAIR_BYTES;
    const uint32_t size = (uint32_t)(pairs * RIFF_PAIR_BYTES);
    writer_patch_u32(out, begin_chunk(out, "RIFF", "WAVE"), fits ? size + WAV_HEADER_BYTES - 8 : UINT32_MAX);
    write_sound_format(out, "fmt ", rate);
    writer_patch_u32(out, begin_chunk(out, "data", NULL), fits ? size : UINT32_MAX);
}

void wav_write_samples(Writer *out, const float *left_right, size_t pairs)
{
    for (size_t i = 0; i < 2 * pairs; i++)
        writer_u16(out, (uint16_t)lrintf(float_clamp(left_right[i], -1, 1) * INT16_MAX));
}
