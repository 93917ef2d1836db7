/* What sound_file.c asks of each format. Private to engine/sound. */
#pragma once

#include "engine/base/array.h"
#include "engine/files/stream.h"

/* Decoded frames that wait to be played. */
typedef struct {
    ARRAY(float) ears[2];
} Pcm;

typedef struct {
    const char *extension;
    /* Reads from the stream's start, and keeps it until `close`. NULL if it is not sound in this format. */
    void *(*open)(FileStream *stream, uint32_t *rate);
    /* Appends the next piece, which may be empty. False at the end, or at damage that it cannot pass. */
    bool (*decode)(void *state, Pcm *pcm);
    void (*close)(void *state);
    bool is_score; /* it holds notes, and so may play for any length of time */
} Decoder;

enum { TRACKER_FORMATS = 5 };

/* All but the first two are there only if decoders.cmake finds their libraries. */
extern const Decoder decoder_vorbis, decoder_wav, decoder_mp3, decoder_flac, decoder_opus;
extern const Decoder decoders_tracker[TRACKER_FORMATS];

/* Appends one frame. One channel goes to both ears; more than two are averaged into both. False when memory runs out.
 */
bool pcm_add_frame(Pcm *pcm, const float *values, size_t channels);
/* Moves a stream as fseek does. */
bool decoder_seek(FileStream *stream, int64_t offset, int whence);
