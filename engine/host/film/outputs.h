/* The two kinds of FilmOutput, for film_output.c. */
#pragma once

#include "engine/host/film/film_output.h"

/* ffmpeg_output.c. The error is ERROR_MISSING if there is no ffmpeg. */
bool ffmpeg_output_open(FilmOutput *output, Error *error);
bool ffmpeg_output_add(FilmOutput *output, const float *left_right, size_t pairs, Error *error);
ProcessStatus ffmpeg_output_finish(FilmOutput *output, Error *error);
void ffmpeg_output_free(FilmOutput *output);

/* picture_output.c */
bool picture_output_open(FilmOutput *output, Error *error);
bool picture_output_add(FilmOutput *output, const float *left_right, size_t pairs, Error *error);
bool picture_output_finish(FilmOutput *output, Error *error);
void picture_output_free(FilmOutput *output);
