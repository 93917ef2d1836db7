#include "engine/sound/music.h"

#include "engine/base/path.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/sound/resampler.h"
#include "engine/sound/sound_file.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_FRAMES = 512 };
/* Each loop opens the file again, so looping a shorter track, such as a mod's stand-in for silence, would stall the
 * game. */
enum { MOST_LOOPS_A_SECOND = 10 };

struct Music {
    Files *files;
    uint32_t rate;
    FilterBank bank;

    SoundFile piece;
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

void music_stop(Music *music)
{
    sound_file_close(&music->piece);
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
    return sound_file_decoder(index) ? sound_file_decoder(index)->extension : NULL;
}

/* A mod's file wins over the base game's, whatever their formats. */
static bool find_file(const Music *music, const char *name, char file[NAME_SIZE])
{
    if (text_format(file, NAME_SIZE, "music/%s", name) && files_find(music->files, file, NULL))
        return true;
    bool found = false;
    size_t game = 0;
    for (size_t i = 0; music_extension(i); i++) {
        char candidate[NAME_SIZE];
        FileInfo info;
        if (text_format(candidate, sizeof candidate, "music/%s%s", name, music_extension(i)) &&
            files_find(music->files, candidate, &info) && (!found || info.game > game)) {
            found = text_copy(file, NAME_SIZE, candidate);
            game = info.game;
        }
    }
    return found;
}

static bool open_piece(const Music *music, const char *name, SoundFile *piece, Error *error)
{
    if (!find_file(music, name, piece->file))
        return error_set(error, ERROR_MISSING, "music/%s: no such music", name);
    return sound_file_open(music->files, piece, error);
}

bool music_try_file(const Files *files, const char *file, Error *error)
{
    SoundFile piece = {0};
    text_copy(piece.file, sizeof piece.file, file);
    const bool opened = sound_file_open(files, &piece, error);
    sound_file_close(&piece);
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
    SoundFile piece = {0};
    Resampler resampler;
    if (!open_piece(music, name, &piece, error) ||
        !(resampler_prepare(&music->bank, piece.rate, music->rate, &resampler) || error_out_of_memory(error))) {
        sound_file_close(&piece);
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
    SoundFile *piece = &music->piece;
    const size_t before = music->pcm.ears[0].count;
    const bool more = piece->decoder->decode(piece->state, &music->pcm);
    piece->frames_given += music->pcm.ears[0].count - before;
    if (more || !music->looping || piece->frames_given < piece->rate / MOST_LOOPS_A_SECOND)
        return more;
    return sound_file_rewind(piece);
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
