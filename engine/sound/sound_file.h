/* A file of sound in any format that this build plays, open for decoding. Private to engine/sound. */
#pragma once

#include "engine/base/path.h"
#include "engine/sound/decoder.h"

typedef struct {
    char file[NAME_SIZE];
    FileStream *stream;
    const Decoder *decoder;
    void *state;
    uint32_t rate;
    size_t frames_given; /* since it was last opened or rewound, for its user to count */
} SoundFile;

/* `piece` is zeroed but for `file`. Close it after a failure too. */
bool sound_file_open(const Files *files, SoundFile *piece, Error *error);
bool sound_file_rewind(SoundFile *piece);
void sound_file_close(SoundFile *piece);

/* In order of preference. NULL past the last. */
const Decoder *sound_file_decoder(size_t index);
