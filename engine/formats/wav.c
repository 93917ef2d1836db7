#include "engine/formats/wav.h"

#include "engine/base/reader.h"
#include "engine/base/text.h"

enum {
    FORMAT_PCM = 1,
    FORMAT_FLOAT = 3,
    FORMAT_EXTENSIBLE = 0xFFFE,
    EXTENSIBLE_FORMAT_OFFSET = 24,
    CUE_SAMPLE_OFFSET = 24,
    MAX_RATE = 768000,
};

typedef struct {
    Bytes format, data, cue;
    uint32_t stated_size;
    uint32_t loop_length; /* 0 if the file gives none */
} Chunks;

/* Sound editors keep a loop's length as the first label of a list, with the purpose "mark". */
static uint32_t read_loop_length(Bytes list)
{
    Reader in = reader_over(list);
    reader_skip(&in, 16); /* the list's kind, and the label's name, size and cue */
    const uint32_t length = reader_u32(&in);
    return reader_match(&in, "mark") ? length : 0;
}

static bool starts_chunk(Reader in)
{
    return reader_match(&in, "fmt ") || reader_match(&in, "data") || reader_match(&in, "cue ") ||
           reader_match(&in, "LIST");
}

static Chunks find_chunks(Reader *in)
{
    Chunks chunks = {0};
    while (reader_remaining(in) >= 8) {
        const uint8_t *name = reader_take(in, 4);
        const uint32_t size = reader_u32(in);
        const Bytes body = {in->bytes.data + in->at, size_min(size, reader_remaining(in))};
        /* Recorders that cannot seek leave the data's size too large. */
        if (memcmp(name, "data", 4) == 0 && !chunks.data.data) {
            chunks.data = body;
            chunks.stated_size = size;
        }
        if (body.size < size)
            break;
        if (memcmp(name, "fmt ", 4) == 0)
            chunks.format = body;
        else if (memcmp(name, "cue ", 4) == 0)
            chunks.cue = body;
        else if (memcmp(name, "LIST", 4) == 0 && chunks.cue.data && !chunks.loop_length)
            chunks.loop_length = read_loop_length(body);
        reader_skip(in, body.size);
        /* A byte pads an odd chunk, but some writers leave it out. */
        if (size & 1 && !starts_chunk(*in))
            reader_skip(in, size_min(1, reader_remaining(in)));
    }
    return chunks;
}

static bool read_format(Bytes chunk, WavLayout *layout, Error *error)
{
    Reader in = reader_over(chunk);
    uint32_t format = reader_u16(&in);
    layout->channels = reader_u16(&in);
    layout->rate = reader_u32(&in);
    reader_skip(&in, 6); /* bytes a second and bytes a frame, which follow from the rest */
    const uint32_t bits = reader_u16(&in);
    if (format == FORMAT_EXTENSIBLE) {
        reader_seek(&in, EXTENSIBLE_FORMAT_OFFSET);
        format = reader_u16(&in);
    }
    if (in.failed)
        return error_set(error, ERROR_FORMAT, "its format chunk is missing or cut short");
    if (format != FORMAT_PCM && format != FORMAT_FLOAT)
        return error_set(error, ERROR_UNSUPPORTED, "is compressed (format %u): save it as plain PCM", format);
    layout->is_float = format == FORMAT_FLOAT;
    layout->value_size = (bits + 7) / 8;
    if (layout->is_float ? bits != 32 && bits != 64 : bits == 0 || bits > 32)
        return error_set(error, ERROR_UNSUPPORTED, "has samples of %u bits", bits);
    if (layout->channels == 0)
        return error_set(error, ERROR_FORMAT, "has no channels");
    if (layout->rate == 0 || layout->rate > MAX_RATE)
        return error_set(error, ERROR_FORMAT, "has a rate of %u Hz; the range is 1 to %d", layout->rate, MAX_RATE);
    return true;
}

bool wav_parse_layout(Bytes file, WavLayout *layout, Error *error)
{
    Reader in = reader_over(file);
    if (reader_match(&in, "OggS") || reader_match(&in, "ID3") || reader_match(&in, "fLaC"))
        return error_set(error, ERROR_FORMAT, "not a WAV file, but Ogg, MP3 or FLAC: save it as plain PCM");
    if (reader_match(&in, "RIFX") || reader_match(&in, "RF64"))
        return error_set(error, ERROR_UNSUPPORTED, "is a big-endian or 64-bit WAV file: save it as an ordinary one");
    const bool is_riff = reader_match(&in, "RIFF");
    reader_skip(&in, 4);
    if (!is_riff || !reader_match(&in, "WAVE"))
        return error_set(error, ERROR_FORMAT, "not a WAV file");
    const Chunks chunks = find_chunks(&in);
    *layout = (WavLayout){.data = chunks.data.data, .stated_size = chunks.stated_size};
    if (!read_format(chunks.format, layout, error))
        return false;
    if (!chunks.data.data)
        return error_set(error, ERROR_FORMAT, "has no data chunk");
    layout->frame_count = (uint32_t)(chunks.data.size / layout->channels / layout->value_size);

    Reader cue = reader_over(chunks.cue);
    reader_skip(&cue, CUE_SAMPLE_OFFSET);
    const uint32_t start = reader_u32(&cue);
    if (!cue.failed && start < layout->frame_count) {
        layout->loops = true;
        layout->loop_start = start;
        if (chunks.loop_length > 0 && chunks.loop_length < layout->frame_count - start)
            layout->frame_count = start + chunks.loop_length;
    }
    return true;
}

float wav_value(const WavLayout *layout, uint32_t frame, uint32_t channel)
{
    const uint32_t size = layout->value_size;
    const uint8_t *bytes = layout->data + ((size_t)frame * layout->channels + channel) * size;
    if (size == 1)
        return (float)(*bytes - 128) / 128;
    uint64_t bits = 0; /* against the top */
    for (uint32_t i = 0; i < size; i++)
        bits = bits >> 8 | (uint64_t)bytes[i] << 56;
    const uint32_t high = (uint32_t)(bits >> 32);
    if (!layout->is_float)
        return (float)(int32_t)high / 2147483648.0f;
    float single;
    double value;
    memcpy(&single, &high, sizeof single);
    memcpy(&value, &bits, sizeof value);
    if (size == sizeof single)
        value = single;
    return isnan(value) ? 0 : (float)fmin(fmax(value, -1), 1);
}

bool wav_recognise(Bytes file, const char *name)
{
    Reader in = reader_over(file);
    return reader_match(&in, "RIFF") || (text_ends_fold(name, ".wav") && !reader_match(&in, "OggS") &&
                                         !reader_match(&in, "fLaC") && !reader_match(&in, "ID3"));
}

bool wav_parse(Bytes file, Arena *arena, Sample *sample, Error *error)
{
    WavLayout layout;
    if (!wav_parse_layout(file, &layout, error))
        return false;
    int16_t *frames = ARENA_NEW(arena, int16_t, (size_t)layout.frame_count + 1);
    if (!frames)
        return error_out_of_memory(error);
    *sample = (Sample){frames, layout.frame_count, layout.rate, layout.loops, layout.loop_start};

    if (layout.channels == 1 && layout.value_size == 2) { /* the common case, which needs no arithmetic */
        for (size_t i = 0; i < layout.frame_count; i++)
            frames[i] = (int16_t)(layout.data[2 * i] | layout.data[2 * i + 1] << 8);
        return true;
    }
    const float scale = 32768.0f / (float)layout.channels;
    for (uint32_t i = 0; i < layout.frame_count; i++) {
        float sum = 0;
        for (uint32_t channel = 0; channel < layout.channels; channel++)
            sum += wav_value(&layout, i, channel);
        frames[i] = (int16_t)lrintf(float_clamp(sum * scale, INT16_MIN, INT16_MAX));
    }
    return true;
}
