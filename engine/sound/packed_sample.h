/* Sound effects in the formats of music, such as Ogg Vorbis. They are decoded whole as they load. */
#pragma once

#include "engine/formats/wav.h"

typedef struct Files Files;

/* Mixes the channels down to one. The sound loops if it has a tag LOOP_START or LOOPSTART. The error names the file.
 * This is what assets_set_sound_decoder takes. */
bool packed_sample_load(const Files *files, const char *name, Arena *arena, Sample *sample, Error *error);
