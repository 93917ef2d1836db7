#include "engine/sound/music.h"

#include "engine/base/path.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/sound/decoder.h"
#include "engine/sound/resampler.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_FRAMES = 512, MIN_RATE = 1000, MAX_RATE = 768000 };
/* Each loop opens the file again, so looping a shorter track, such as a mod's stand-in for silence, would stall the
 * game. */
enum { MOST_LOOPS_A_SECOND = 10 };

static const Decoder *const decoders[] = {
    &decoder_vorbis,
#ifdef SCONCE_HAS_OPUS
    &decoder_opus,
#endif
#ifdef SCONCE_HAS_FLAC
    &decoder_flac,
#endif
    &decoder_wav,
#ifdef SCONCE_HAS_MP3
    &decoder_mp3, /* last, since it finds something to play in almost any bytes */
#endif
};

/* A file that is open. */
typedef struct {
    char file[NAME_SIZE];
    FileStream *stream;
    const Decoder *decoder;
    void *state;
    uint32_t rate;
    size_t frames_given; /* since it was last opened */
} MusicFile;

struct Music {
    Files *files;
    uint32_t rate;
    FilterBank bank;

    MusicFile piece;
    int track; /* 0 if it was chosen by name */
    bool paused, looping;
    Resampler resampler;
    Pcm pcm;
    size_t used;       /* frames at the start of `pcm` that no tap will read again */
    uint32_t fraction; /* of the position */
    size_t padding;    /* silent frames added after the end */
    float volume;      /* as the last block ended */
};

Music *music_create(Files *files, uint32_t rate)
{
    Music *music = calloc(1, sizeof *music);
    if (music) {
        music->files = files;
        music->rate = rate;
    }
    return music;
}

static void close_piece(MusicFile *piece)
{
    if (piece->state)
        piece->decoder->close(piece->state);
    stream_close(piece->stream);
    *piece = (MusicFile){0};
}

void music_stop(Music *music)
{
    close_piece(&music->piece);
    music->track = 0;
    music->paused = false;
}

void music_destroy(Music *music)
{
    if (!music)
        return;
    music_stop(music);
    array_free(&music->pcm.ears[0]);
    array_free(&music->pcm.ears[1]);
    resampler_free_bank(&music->bank);
    free(music);
}

const char *music_extension(size_t index)
{
    return index < COUNT_OF(decoders) ? decoders[index]->extension : NULL;
}

/* A mod's file wins over the base game's, whatever their formats. */
static bool find_file(const Music *music, const char *name, char file[NAME_SIZE])
{
    if (text_format(file, NAME_SIZE, "music/%s", name) && files_find(music->files, file, NULL))
        return true;
    bool found = false;
    size_t game = 0;
    for (size_t i = 0; i < COUNT_OF(decoders); i++) {
        char candidate[NAME_SIZE];
        FileInfo info;
        if (text_format(candidate, sizeof candidate, "music/%s%s", name, decoders[i]->extension) &&
            files_find(music->files, candidate, &info) && (!found || info.game > game)) {
            found = text_copy(file, NAME_SIZE, candidate);
            game = info.game;
        }
    }
    return found;
}

static bool start_decoder(MusicFile *piece, const Decoder *decoder)
{
    piece->decoder = decoder;
    piece->frames_given = 0;
    piece->state = stream_seek(piece->stream, 0) ? decoder->open(piece->stream, &piece->rate) : NULL;
    return piece->state != NULL;
}

static bool open_file(const Files *files, MusicFile *piece, Error *error)
{
    piece->stream = stream_open(files, piece->file, error);
    if (!piece->stream)
        return false;
    bool short_of_memory = false;
    /* The format that the name promises goes first, but files are often misnamed. */
    for (int promised = 1; promised >= 0; promised--) {
        for (size_t i = 0; i < COUNT_OF(decoders) && !piece->state; i++) {
            errno = 0;
            if (text_ends_fold(piece->file, decoders[i]->extension) == promised)
                short_of_memory |= !start_decoder(piece, decoders[i]) && errno == ENOMEM;
        }
    }
    if (!piece->state && short_of_memory)
        return error_set(error, ERROR_MEMORY, "%s: out of memory", piece->file);
    if (!piece->state)
        return error_set(error, ERROR_FORMAT, "%s: damaged, or in a format that this build does not play", piece->file);
    if (piece->rate < MIN_RATE || piece->rate > MAX_RATE)
        return error_set(error, ERROR_UNSUPPORTED, "%s: has a rate of %u Hz", piece->file, piece->rate);
    return true;
}

static bool open_piece(const Music *music, const char *name, MusicFile *piece, Error *error)
{
    if (!find_file(music, name, piece->file))
        return error_set(error, ERROR_MISSING, "music/%s: no such music", name);
    return open_file(music->files, piece, error);
}

bool music_try_file(const Files *files, const char *file, Error *error)
{
    MusicFile piece = {0};
    text_copy(piece.file, sizeof piece.file, file);
    const bool opened = open_file(files, &piece, error);
    close_piece(&piece);
    return opened;
}

static bool add_silence(Pcm *pcm, size_t count)
{
    bool ok = true;
    while (ok && count-- > 0)
        ok = pcm_add_frame(pcm, &(float){0}, 1);
    return ok;
}

bool music_play(Music *music, const char *name, bool loop, Error *error)
{
    MusicFile piece = {0};
    Resampler resampler;
    if (!open_piece(music, name, &piece, error) ||
        !(resampler_prepare(&music->bank, piece.rate, music->rate, &resampler) || error_out_of_memory(error))) {
        close_piece(&piece);
        return false;
    }
    music_stop(music);
    music->piece = piece;
    music->resampler = resampler;
    music->looping = loop;
    music->pcm.ears[0].count = music->pcm.ears[1].count = music->used = music->padding = music->fraction = 0;
    music->volume = -1;
    return add_silence(&music->pcm, resampler.taps / 2 - 1) || error_out_of_memory(error);
}

bool music_play_track(Music *music, int track, bool loop, Error *error)
{
    if (track > 0 && track == music->track) {
        music->looping = loop;
        return true;
    }
    music_stop(music);
    char name[32];
    text_format(name, sizeof name, "track%02d", track);
    if (track > 0 && !music_play(music, name, loop, error))
        return false;
    music->track = int_max(track, 0);
    return true;
}

void music_set_paused(Music *music, bool paused)
{
    music->paused = paused;
}

void music_set_looping(Music *music, bool loop)
{
    music->looping = loop;
}

MusicStatus music_status(const Music *music)
{
    return (MusicStatus){music->piece.file, music->paused, music->looping};
}

/* A loop's start follows its end in the same queue, so the resampler sees no seam. */
static bool decode_more(Music *music)
{
    MusicFile *piece = &music->piece;
    const size_t before = music->pcm.ears[0].count;
    const bool more = piece->decoder->decode(piece->state, &music->pcm);
    piece->frames_given += music->pcm.ears[0].count - before;
    if (more || !music->looping || piece->frames_given < piece->rate / MOST_LOOPS_A_SECOND)
        return more;
    piece->decoder->close(piece->state);
    return start_decoder(piece, piece->decoder);
}

/* False once there is nothing left to hear. */
static bool fill(Music *music, size_t span)
{
    Pcm *pcm = &music->pcm;
    if (pcm->ears[0].count >= music->used + span)
        return true;
    while (music->padding == 0 && pcm->ears[0].count < music->used + span && decode_more(music))
        continue;
    if (pcm->ears[0].count <= music->used + music->padding)
        return false;
    for (int ear = 0; ear < 2; ear++)
        array_remove(&pcm->ears[ear], 0, music->used);
    music->used = 0;
    const size_t missing = span - size_min(span, pcm->ears[0].count);
    music->padding += missing;
    return add_silence(pcm, missing);
}

static void mix_block(Music *music, float volume, float *frames, size_t count)
{
    if (!fill(music, resampler_span(&music->resampler, music->fraction, count))) {
        music_stop(music);
        return;
    }
    const float from = music->volume < 0 ? volume : music->volume, slope = (volume - from) / (float)count;
    for (int ear = 0; ear < 2; ear++) {
        float signal[BLOCK_FRAMES];
        resampler_run(&music->resampler, music->pcm.ears[ear].items + music->used, music->fraction, signal, count);
        for (size_t i = 0; i < count; i++)
            frames[2 * i + ear] = signal[i] * (from + slope * (float)i);
    }
    const uint64_t position = music->fraction + music->resampler.step * count;
    music->used += (size_t)(position >> RESAMPLER_FRACTION_BITS);
    music->fraction = (uint32_t)position;
    music->volume = volume;
}

void music_mix(Music *music, float volume, float *frames, size_t frame_count)
{
    memset(frames, 0, 2 * frame_count * sizeof *frames);
    for (size_t done = 0; done < frame_count && music->piece.stream && !music->paused; done += BLOCK_FRAMES)
        mix_block(music, volume, frames + 2 * done, size_min(frame_count - done, BLOCK_FRAMES));
}
