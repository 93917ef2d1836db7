/* `capturedemo`: plays a demo at a fixed step, and makes a film of it. While one is being made, a frame of the host
 * goes:
 *
 *     seconds = film_step(film);   in place of the clock's
 *     the client advances
 *     film_take_frame(film);       in place of mixing, drawing and showing */
#pragma once

#include "engine/host/commands/sound_commands.h"
#include "engine/host/film/film_output.h"
#include "engine/host/session.h"

enum { FILM_LEAST_SIDE = 16, FILM_MOST_SIDE = 8192, FILM_MOST_FPS = 1000 };

typedef enum { FILM_IDLE, FILM_STARTING, FILM_RUNNING, FILM_FINISHING } FilmPhase;

/* Set the first group of members, and zero the rest. */
typedef struct Film {
    Session *session;
    Files *files;
    SoundCommands *sound;
    Renderer *renderer; /* may be NULL */
    Processes processes;
    Jobs jobs;

    int width, height, quality; /* cvars */
    float fps;
    bool shows_hud;

    FilmPhase phase;
    bool was_written; /* the last film was */
    FilmOutput output;
    int64_t frame, frames; /* the next one, which is negative during the run-up, and how many the film will have */
    ARRAY(float) samples;
    double began_at, shown_at;
} Film;

typedef struct {
    const char *demo, *path;
    const char *from, *to; /* times as `demoseek` takes them; "" is the demo's start or end */
} FilmRequest;

bool film_declare(Film *film);
bool film_start(Film *film, const FilmRequest *request, Error *error);
/* Drops a film that is being made. */
void film_cancel(Film *film);

static inline bool film_is_active(const Film *film)
{
    return film->phase != FILM_IDLE;
}

double film_step(const Film *film);
void film_take_frame(Film *film);
