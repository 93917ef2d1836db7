/* `capturedemo`: plays a demo at a fixed step, and makes a film of it. */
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
    bool was_written;  /* the last film was */
    bool is_cut_short; /* by a fault in the demo */
    FilmOutput output;
    int64_t frame, frames; /* the next one, which is negative during the run-up, and how many the film will have */
    ARRAY(float) samples;
    double began_at, shown_at;
} Film;

typedef struct {
    const char *demo;
    const char *path;      /* of the film, or of a folder to put it in */
    const char *from, *to; /* as `demoseek` takes them, "-" counting from the end; "" is the demo's start or end */
} FilmRequest;

bool film_declare(Film *film);
/* A request that is refused leaves the game or the demo that was running. */
bool film_start(Film *film, const FilmRequest *request, Error *error);
/* Drops a film that is being made. */
void film_cancel(Film *film);

static inline bool film_is_active(const Film *film)
{
    return film->phase != FILM_IDLE;
}

/* Takes the place of the rest of the host's frame, once the console has run. */
void film_run_frame(Film *film);
