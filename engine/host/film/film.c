#include "engine/host/film/film.h"

#include "engine/base/text.h"
#include "engine/client/demo/demo_time.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/host/screen.h"
#include "engine/sound/mixer.h"

/* A seek drops particles and sounds, so the demo plays for a while before the first frame. */
static const double RUN_UP_SECONDS = 3;
static const double PROGRESS_SECONDS = 0.1, TERMINAL_PROGRESS_SECONDS = 5;

static double frame_seconds(const Film *film)
{
    return (double)film->output.spec.format.scale / film->output.spec.format.rate;
}

/* Television's 29.97 and its kin stand for a whole number divided by 1.001. */
static AviFormat choose_format(const Film *film)
{
    const Mixer *mixer = sound_commands_mixer(film->sound);
    const double whole = round(film->fps * 1.001);
    const bool is_ntsc = film->fps != roundf(film->fps) && fabs(film->fps * 1.001 - whole) < 0.005;
    return (AviFormat){film->width + film->width % 2, film->height + film->height % 2,
                       (uint32_t)lround(1000 * (is_ntsc ? whole : film->fps)), is_ntsc ? 1001 : 1000,
                       mixer ? mixer_rate(mixer) : 0};
}

static void run_line(const Film *film, const char *line)
{
    console_run(film->session->console, SOURCE_PLAYER, line);
}

static void end(Film *film)
{
    film->phase = FILM_IDLE;
    film_output_free(&film->output);
    array_free(&film->samples);
}

static bool read_time(const char *text, double length, double *seconds, Error *error)
{
    return !*text || demo_time_parse(text, (DemoProgress){.length = length}, seconds) ||
           error_set(error, ERROR_FORMAT, "\"%s\" is not a time such as 90, 1:30 or 25%%", text);
}

/* Leaves the demo playing, from the start of the run-up. */
static bool cue_demo(Film *film, const FilmRequest *request, Error *error)
{
    Client *client = film->session->client;
    if (!client_play_demo(client, request->demo, error))
        return false;
    const double length = client_demo_progress(client).length;
    double from = 0, to = length;
    if (!read_time(request->from, length, &from, error) || !read_time(request->to, length, &to, error))
        return false;
    from = fmax(from, 0);
    film->frames = llround(fmax(fmin(to, length) - from, 0) / frame_seconds(film));
    if (film->frames < 1)
        return error_set(error, ERROR_LIMIT, "%s: that part is empty; the demo lasts %.1f seconds", request->demo,
                         length);
    film->frame = -(int64_t)(fmin(from, RUN_UP_SECONDS) / frame_seconds(film));
    char line[64];
    text_format(line, sizeof line, "demoseek %f", fmax(from + (double)film->frame * frame_seconds(film), 0));
    if (from > 0)
        run_line(film, line);
    return true;
}

bool film_start(Film *film, const FilmRequest *request, Error *error)
{
    const Session *session = film->session;
    if (!film->renderer)
        return error_set(error, ERROR_UNSUPPORTED, "there is no display");
    if (film_is_active(film))
        return error_set(error, ERROR_GAME, "another film is being made");
    film->was_written = false;
    film->output = (FilmOutput){
        {.format = choose_format(film), .quality = film->quality}, film->renderer, film->processes, film->jobs};
    if (!text_format(film->output.spec.path, PATH_SIZE, "%s%s", request->path,
                     *path_extension(request->path) ? "" : ".mp4"))
        return error_set(error, ERROR_LIMIT, "%s: the path is too long", request->path);
    if (!cue_demo(film, request, error) || !film_output_open(&film->output, &session->log, error)) {
        end(film);
        return false;
    }
    if (!film->output.spec.format.sound_rate)
        log_warning(&session->log, "Sound is off, so the film is silent");
    film->phase = FILM_STARTING;
    film->began_at = film->shown_at = clock_seconds(&session->clock);
    return true;
}

void film_cancel(Film *film)
{
    if (!film_is_active(film))
        return;
    log_info(&film->session->log, "The film was cancelled");
    end(film);
    run_line(film, "stopdemo");
}

double film_step(const Film *film)
{
    return film->phase == FILM_RUNNING ? frame_seconds(film) : 0;
}

/* Counting from the film's start keeps the sound in step, however the rates divide. */
static size_t count_pairs(const Film *film)
{
    const AviFormat *format = &film->output.spec.format;
    const int64_t scaled = (int64_t)format->sound_rate * format->scale;
    return (size_t)((film->frame + 1) * scaled / format->rate - film->frame * scaled / format->rate);
}

static bool add_frame(Film *film, Error *error)
{
    const AviFormat *format = &film->output.spec.format;
    const size_t pairs = count_pairs(film);
    if (!array_extend(&film->samples, 2 * pairs))
        return error_out_of_memory(error);
    Screen *screen = film->session->screen;
    screen_build_film(screen, format->width, format->height, film->began_at + (double)film->frame * frame_seconds(film),
                      film->shows_hud);
    client_update_sound(film->session->client);
    sound_commands_mix(film->sound, film->samples.items, pairs);
    film->renderer->draw(film->renderer, &screen->scene);
    return film->frame++ < 0 || film_output_add(&film->output, film->samples.items, pairs, error);
}

static void show_progress(Film *film)
{
    Screen *screen = film->session->screen;
    const bool is_unseen = screen->video->state.offscreen;
    const double now = clock_seconds(&film->session->clock);
    if (now - film->shown_at < (is_unseen ? TERMINAL_PROGRESS_SECONDS : PROGRESS_SECONDS))
        return;
    film->shown_at = now;
    const float share = (float)film->output.frames / (float)film->frames;
    if (is_unseen)
        log_info(&film->session->log, "Filming: %.0f%%", 100 * share);
    else
        screen_show_film(screen, share, share > 0 ? (now - film->began_at) * (1 - share) / share : 0);
}

static ProcessStatus advance(Film *film, Error *error)
{
    Client *client = film->session->client;
    if (film->phase == FILM_FINISHING)
        return film_output_finish(&film->output, error);
    if (client_demo_progress(client).playing && film->frame < film->frames) {
        film->phase = FILM_RUNNING;
        return add_frame(film, error) ? PROCESS_RUNNING : PROCESS_FAILED;
    }
    film->phase = FILM_FINISHING;
    run_line(film, "stopdemo");
    if (film->output.frames)
        return PROCESS_RUNNING;
    error_write(error, ERROR_FORMAT, "the demo ended before the first frame");
    return PROCESS_FAILED;
}

void film_take_frame(Film *film)
{
    const Log *log = &film->session->log;
    Error error;
    const ProcessStatus status = advance(film, &error);
    if (status == PROCESS_RUNNING) {
        show_progress(film);
        return;
    }
    film->was_written = status == PROCESS_SUCCEEDED;
    if (film->was_written)
        log_info(log, "Wrote %s: %zu frames in %.1f seconds", film->output.result, film->output.frames,
                 clock_seconds(&film->session->clock) - film->began_at);
    else
        log_error(log, "No film was made: %s", error.text);
    end(film);
    run_line(film, "stopdemo");
}

/* An earlier film of that name stays, and the new one gets a number. */
static bool place_film(const Film *film, const char *name, char path[PATH_SIZE], Error *error)
{
    char stem[NAME_SIZE], file[2 * NAME_SIZE];
    const char *extension = *path_extension(name) ? path_extension(name) : ".mp4";
    path_with_extension(stem, sizeof stem, name, "");
    text_format(file, sizeof file, "films/%s%s", stem, extension);
    for (int number = 2; files_write_path(film->files, file, path, error); number++) {
        if (!disk_stat(path, NULL))
            return true;
        text_format(file, sizeof file, "films/%s_%d%s", stem, number, extension);
    }
    return false;
}

static void run_capture(void *owner, const Args *args)
{
    Film *film = owner;
    const Log *log = &film->session->log;
    const DemoProgress shown = client_demo_progress(film->session->client);
    char demo[NAME_SIZE], name[NAME_SIZE], path[PATH_SIZE], from[32] = "", to[32] = "";
    if (args->count == 1 && !shown.playing) {
        log_error(log, "Usage: capturedemo DEMO [FILE [FROM [TO]]]");
        return;
    }
    FilmRequest request = {demo, path, args->words[3], args->words[4]};
    text_copy(demo, sizeof demo, args->count > 1 ? args->words[1] : shown.name);
    if (args->count == 1) {
        text_format(from, sizeof from, "%f", shown.mark_in);
        text_format(to, sizeof to, "%f", shown.mark_out);
        request = (FilmRequest){demo, path, from, to};
    }
    if (args->count > 2)
        text_copy(name, sizeof name, args->words[2]);
    else
        text_format(name, sizeof name, "%.*s.mp4",
                    (int)(strlen(path_leaf(demo)) - (text_ends_fold(demo, ".dem") ? strlen(".dem") : 0)),
                    path_leaf(demo));
    Error error;
    if (!place_film(film, name, path, &error) || !film_start(film, &request, &error)) {
        log_error(log, "capturedemo: %s", error.text);
        ui_show_console(film->session->ui);
    }
}

bool film_declare(Film *film)
{
    static const CommandSpec commands[] = {
        {"capturedemo", run_capture,
         "[DEMO [FILE [FROM [TO]]]]: make a film in the films folder; with no name, of this demo's marked part",
         COMMAND_NOT_FROM_SERVER | COMMAND_PLAYER_ONLY, COMPLETE_DEMO},
    };
#define FIELD(name) CVAR_FIELD(Film, name), CVAR_SAVED | CVAR_PLAYER_ONLY
    static const CvarSpec cvars[] = {
        {"capture_width", "1920", "A film's width in pixels", FIELD(width), FILM_LEAST_SIDE, FILM_MOST_SIDE},
        {"capture_height", "1080", "A film's height in pixels", FIELD(height), FILM_LEAST_SIDE, FILM_MOST_SIDE},
        {"capture_fps", "60", "A film's frames a second", FIELD(fps), 1, FILM_MOST_FPS},
        {"capture_crf", "18", "How much a film is compressed: less is better and larger", FIELD(quality), 0, 51},
        {"capture_hud", "1", "Show the status bar in films", FIELD(shows_hud)},
    };
    Console *console = film->session->console;
    return cvar_declare(console, cvars, COUNT_OF(cvars), film) &&
           command_declare(console, commands, COUNT_OF(commands), film);
}
