/* The picture that a film is drawn into, and the buffers that read its frames back. Zeroed, it is ready. */
#pragma once

#include "renderer_gl/gpu/small_target.h"

typedef struct {
    SmallTarget picture, planes;
    GLuint depth;
    GLuint buffers[FILM_QUEUE_FRAMES];
    size_t queued, taken; /* frames so far */
    bool is_mapped;       /* the buffer of the last one taken is */
} FilmTarget;

bool film_target_create(FilmTarget *film, Gpu *gpu, int width, int height, Error *error);
void film_target_free(FilmTarget *film, Gpu *gpu);
/* These two are the Renderer's queue_film_frame and take_film_frame. */
void film_target_queue(FilmTarget *film, Gpu *gpu);
const uint8_t *film_target_take(FilmTarget *film);
/* Copies the picture into the middle of the window, as large as it fits. */
void film_target_preview(const FilmTarget *film, int window_width, int window_height);
