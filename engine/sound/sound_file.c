#include "engine/sound/sound_file.h"

#include "engine/base/text.h"

#include <errno.h>

enum { MIN_RATE = 1000, MAX_RATE = 768000 };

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
    &decoder_mp3, /* after the others, since it finds something to play in almost any bytes */
#endif
#ifdef SCONCE_HAS_TRACKER
    &decoders_tracker[0], &decoders_tracker[1], &decoders_tracker[2], &decoders_tracker[3], &decoders_tracker[4],
#endif
};

void sound_file_close(SoundFile *piece)
{
    if (piece->state)
        piece->decoder->close(piece->state);
    stream_close(piece->stream);
    *piece = (SoundFile){0};
}

static bool start_decoder(SoundFile *piece, const Decoder *decoder)
{
    piece->decoder = decoder;
    piece->frames_given = 0;
    piece->state = stream_seek(piece->stream, 0) ? decoder->open(piece->stream, &piece->rate) : NULL;
    return piece->state != NULL;
}

bool sound_file_open(const Files *files, SoundFile *piece, Error *error)
{
    piece->stream = stream_open(files, piece->file, error);
    if (!piece->stream)
        return false;
    bool short_of_memory = false;
    /* The format that the name promises goes first, but files are often misnamed. Some modules have no signature, so
     * only a name leads to those. */
    for (int promised = 1; promised >= 0; promised--) {
        for (size_t i = 0; i < COUNT_OF(decoders) && !piece->state; i++) {
            errno = 0;
            if (text_ends_fold(piece->file, decoders[i]->extension) == promised && (promised || !decoders[i]->is_score))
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

bool sound_file_rewind(SoundFile *piece)
{
    piece->decoder->close(piece->state);
    return start_decoder(piece, piece->decoder);
}

const Decoder *sound_file_decoder(size_t index)
{
    return index < COUNT_OF(decoders) ? decoders[index] : NULL;
}
