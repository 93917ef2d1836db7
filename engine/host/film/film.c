#include "engine/host/film/film.h"

#include "engine/base/text.h"
#include "engine/client/demo/demo_time.h"
#include "engine/client/demo/playback.h"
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
    console_hold_players(film->session->console, false);
    film_output_free(&film->output);
    array_free(&film->samples);
}

/* "+" counts from `earlier`. */
static bool read_time(const char *text, double earlier, double length, double *seconds, Error *error)
{
    return !*text || demo_time_parse(text, *text == '-' ? length : earlier, length, seconds) ||
           error_set(error, ERROR_FORMAT, "\"%s\" is not a time such as 90, 1:30, 25%% or -10", text);
}

/* Counts the frames, and gives the time at which the run-up begins. */
static bool plan_frames(Film *film, const FilmRequest *request, double *cue, Error *error)
{
    Playback demo = {0};
    if (!playback_open(&demo, film->files, request->demo, error))
        return false;
    const double length = demo.length;
    if (demo.is_cut_off)
        log_warning(&film->session->log, "%s is cut off after %.1f seconds", demo.name, length);
    playback_close(&demo);
    double from = 0, to = length;
    if (!read_time(request->from, 0, length, &from, error))
        return false;
    from = fmax(from, 0);
    if (!read_time(request->to, from, length, &to, error))
        return false;
    film->frames = llround(fmax(fmin(to, length) - from, 0) / frame_seconds(film));
    film->frame = -(int64_t)(fmin(from, RUN_UP_SECONDS) / frame_seconds(film));
    *cue = from + (double)film->frame * frame_seconds(film);
    return film->frames > 0 ||
           error_set(error, ERROR_LIMIT, "%s: that part is empty; the demo lasts %.1f seconds", request->demo, length);
}

static bool cue_demo(Film *film, const FilmRequest *request, double cue, Error *error)
{
    char line[64];
    if (!client_play_demo(film->session->client, request->demo, error))
        return false;
    sound_commands_reset(film->sound); /* a menu's click, or music that is under way, is no part of the film */
    text_format(line, sizeof line, "demoseek %f", fmax(cue, 0));
    if (cue > 0 || film->frame < 0)
        run_line(film, line);
    return true;
}

/* A folder gets a film that is named for the demo. The end of "take 1.5" is no extension. */
static bool complete_path(char path[PATH_SIZE], const char *given, const char *demo, Error *error)
{
    const char *leaf = path_leaf(demo), *extension = path_extension(given);
    const bool is_folder = !*path_leaf(given) || disk_is_folder(given);
    const int stem = (int)(strlen(leaf) - (text_ends_fold(leaf, ".dem") ? strlen(".dem") : 0));
    const bool has_format = extension[strspn(extension, ".0123456789")] && !strchr(extension, ' ');
    return (is_folder ? text_format(path, PATH_SIZE, "%s%s%.*s.mp4", given, *path_leaf(given) ? "/" : "", stem, leaf)
                      : text_format(path, PATH_SIZE, "%s%s", given, has_format ? "" : ".mp4")) ||
           error_set(error, ERROR_LIMIT, "%s: the path is too long", given);
}

bool film_start(Film *film, const FilmRequest *request, Error *error)
{
    const Session *session = film->session;
    if (!film->renderer)
        return error_set(error, ERROR_UNSUPPORTED, "there is no display");
    if (film_is_active(film))
        return error_set(error, ERROR_GAME, "another film is being made");
    film->was_written = film->is_cut_short = false;
    film->output = (FilmOutput){
        {.format = choose_format(film), .quality = film->quality}, film->renderer, film->processes, film->jobs};
    double cue;
    if (!complete_path(film->output.spec.path, request->path, request->demo, error) ||
        !plan_frames(film, request, &cue, error))
        return false;
    if (!film_output_open(&film->output, &session->log, error) || !cue_demo(film, request, cue, error)) {
        end(film);
        return false;
    }
    if (!film->output.spec.format.sound_rate)
        log_warning(&session->log, "Sound is off, so the film is silent");
    film->phase = FILM_STARTING;
    film->began_at = film->shown_at = clock_seconds(&session->clock);
    console_hold_players(session->console, true);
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
    /* What was filmed before a fault is kept, but it replaces nothing. A folder of pictures never does. */
    if (film->is_cut_short && film->output.ffmpeg && !film_output_avoid_namesakes(film->output.result, true, error))
        return PROCESS_FAILED;
    if (film->output.frames)
        return PROCESS_RUNNING;
    error_write(error, ERROR_FORMAT, "the demo ended before the first frame");
    return PROCESS_FAILED;
}

void film_run_frame(Film *film)
{
    const Log *log = &film->session->log;
    film->is_cut_short |= !session_run_client(film->session, film->phase == FILM_RUNNING ? frame_seconds(film) : 0);
    Error error;
    const ProcessStatus status = advance(film, &error);
    if (status == PROCESS_RUNNING) {
        show_progress(film);
        return;
    }
    film->was_written = status == PROCESS_SUCCEEDED;
    if (film->was_written)
        log_info(log, "Wrote %s: %zu frames in %.1f seconds%s", film->output.result, film->output.frames,
                 clock_seconds(&film->session->clock) - film->began_at, film->is_cut_short ? ", up to the fault" : "");
    else
        log_error(log, "No film was made: %s", error.text);
    end(film);
    run_line(film, "stopdemo");
}

/* An earlier film of that name stays, and the new one gets a number. */
static bool place_film(const Film *film, const char *name, const char *demo, char path[PATH_SIZE], Error *error)
{
    char file[COMMAND_LINE_SIZE], given[PATH_SIZE];
    text_format(file, sizeof file, "films%s%s", *name ? "/" : "", name);
    if (!files_write_path(film->files, file, given, error))
        return false;
    if (!*name)
        path_join(given, sizeof given, given, "");
    return complete_path(path, given, demo, error) && film_output_avoid_namesakes(path, true, error);
}

static void run_capture(void *owner, const Args *args)
{
    Film *film = owner;
    const Log *log = &film->session->log;
    const DemoProgress shown = client_demo_progress(film->session->client);
    char demo[NAME_SIZE], path[PATH_SIZE], from[32] = "", to[32] = "";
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
    Error error;
    if (!place_film(film, args->words[2], demo, path, &error) || !film_start(film, &request, &error)) {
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
