/* Where a film's frames and sound go: through a pipe to ffmpeg, or into a folder of pictures with a WAV. */
#pragma once

#include "engine/base/jobs.h"
#include "engine/base/path.h"
#include "engine/formats/images/image_write.h"
#include "engine/formats/riff_write.h"
#include "engine/host/devices.h"

#include <stdio.h>

typedef struct {
    char path[PATH_SIZE]; /* of the film; for pictures, their folder is this without its extension */
    AviFormat format;
    int quality; /* as ffmpeg's -crf */
} FilmSpec;

/* Set the first four members, and zero the rest. */
typedef struct {
    FilmSpec spec;
    Renderer *renderer;
    Processes processes;
    Jobs jobs;

    char result[PATH_SIZE];     /* the file or the folder that it makes */
    char unfinished[PATH_SIZE]; /* its name until it is whole */
    Writer bytes;
    size_t frames, waiting; /* those that were added, and of them those that have not been written */
    uint64_t pairs;         /* of sound samples */

    Process *ffmpeg;
    char log_path[PATH_SIZE];

    ImageFileKind kind;
    uint8_t *pixels; /* of the waiting pictures */
    FILE *wav;
} FilmOutput;

/* If a file or a folder has that name, or is being written under it, changes `path` to the first free one of NAME_2,
 * NAME_3 and so on. */
bool film_output_avoid_namesakes(char path[PATH_SIZE], bool has_extension, Error *error);
/* Uses ffmpeg, unless the path has a picture's extension. Without ffmpeg it warns, and writes PNG files.
 * Call film_output_free even if this fails. */
bool film_output_open(FilmOutput *output, const Log *log, Error *error);
/* Adds the frame that has just been drawn into the film's picture, with its sound. */
bool film_output_add(FilmOutput *output, const float *left_right, size_t pairs, Error *error);
/* Call it until it stops returning PROCESS_RUNNING. */
ProcessStatus film_output_finish(FilmOutput *output, Error *error);
/* Removes whatever has not been finished. */
void film_output_free(FilmOutput *output);
