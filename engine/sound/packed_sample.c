#include "engine/sound/packed_sample.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/sound/sound_file.h"

#include <math.h>
#include <string.h>

/* Silence packs into almost nothing, so a small file may not unpack to a long sound. */
enum { FRAMES_FOR_ANY_FILE = 1 << 18, FRAMES_FOR_A_BYTE = 128, MOST_FRAMES = 1 << 25 };
enum { TAGS_SIZE = 1 << 13 };

typedef ARRAY(int16_t) Frames;

static bool decode_all(SoundFile *piece, Frames *frames, Error *error)
{
    const size_t size = size_min(stream_size(piece->stream), MOST_FRAMES / FRAMES_FOR_A_BYTE);
    const size_t limit = size_max(size * FRAMES_FOR_A_BYTE, FRAMES_FOR_ANY_FILE);
    Pcm pcm = {0};
    bool ok = true;
    for (bool more = true; ok && more; pcm.ears[0].count = pcm.ears[1].count = 0) {
        more = piece->decoder->decode(piece->state, &pcm);
        if (frames->count + pcm.ears[0].count > limit)
            ok = error_set(error, ERROR_LIMIT,
                           "%s: unpacks to more than the limit of %zu frames for a sound of its size", piece->file,
                           limit);
        for (size_t i = 0; ok && i < pcm.ears[0].count; i++) {
            const float value = float_clamp((pcm.ears[0].items[i] + pcm.ears[1].items[i]) / 2, -1, 1);
            ok = array_push(frames, (int16_t)lrintf(value * INT16_MAX)) || error_out_of_memory(error);
        }
    }
    array_free(&pcm.ears[0]);
    array_free(&pcm.ears[1]);
    return ok;
}

/* Vorbis, Opus and FLAC all keep their tags as plain text near the start, each after its length in four bytes. */
static bool find_loop_start(FileStream *stream, uint32_t *frame)
{
    static const char *const keys[] = {"LOOP_START=", "LOOPSTART="};
    uint8_t start[TAGS_SIZE + 1];
    const size_t size = stream_seek(stream, 0) ? stream_read(stream, start, TAGS_SIZE) : 0;
    start[size] = '\0';
    for (size_t at = 4; at < size; at++) {
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            const size_t length = start[at - 4], key_length = strlen(keys[i]);
            if (length <= key_length || !text_starts_fold((const char *)start + at, keys[i]))
                continue;
            start[size_min(at + length, size)] = '\0';
            *frame = (uint32_t)int_max(text_to_int((const char *)start + at + key_length), 0);
            return true;
        }
    }
    return false;
}

bool packed_sample_load(const Files *files, const char *name, Arena *arena, Sample *sample, Error *error)
{
    SoundFile piece = {0};
    Frames frames = {0};
    text_copy(piece.file, sizeof piece.file, name);
    bool ok = sound_file_open(files, &piece, error) &&
              (!piece.decoder->is_score ||
               error_set(error, ERROR_UNSUPPORTED, "%s: is a tracker's module, which plays only as music", name)) &&
              decode_all(&piece, &frames, error);
    if (ok) {
        *sample = (Sample){frames.count ? arena_copy(arena, frames.items, frames.count * sizeof *frames.items) : NULL,
                           (uint32_t)frames.count, piece.rate};
        sample->loops = find_loop_start(piece.stream, &sample->loop_start) && sample->loop_start < sample->frame_count;
        sample->loop_start = sample->loops ? sample->loop_start : 0;
        ok = sample->frames || frames.count == 0 || error_out_of_memory(error);
    }
    array_free(&frames);
    sound_file_close(&piece);
    return ok;
}
