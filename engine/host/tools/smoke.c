#include "engine/host/tools/smoke.h"

#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/console.h"
#include "engine/files/disk.h"
#include "engine/host/parts.h"
#include "engine/host/tools/smoke_report.h"

#include <math.h>
#include <stdlib.h>

enum { FRAME_RATE = 72, DEFAULT_FRAMES = FRAME_RATE, MAX_FRAMES = 1000000, MAX_ADDED_WORDS = 8 };

static const char *const game_flags[] = {"-basedir", "-basegame", "-game", "-hipnotic", "-rogue", "-quoth"};
static const char *const level_commands[] = {"+map", "+load", "+playdemo", "+timedemo", "+viewmodel"};

typedef struct {
    const HostSetup *given;
    const char *folder;
    SmokeReport report;
    int frame;
    int sound_rate;
    double sound_until; /* when what was queued will have played */
    Image picture;      /* the last frame */
    Arena picture_arena;
} Smoke;

static void overhear(void *user, LogLevel level, const char *text)
{
    Smoke *smoke = user;
    smoke_report_note(&smoke->report, level, text);
    if (smoke->given->terminal.write)
        smoke->given->terminal.write(smoke->given->terminal.user, level, text);
}

static void fail(Smoke *smoke, const char *text)
{
    smoke_report_note(&smoke->report, LOG_ERROR, text);
    log_error(&smoke->given->terminal, "Error: %s", text);
}

static double read_clock(void *user)
{
    return (double)((const Smoke *)user)->frame / FRAME_RATE;
}

/* The frame stays where it was drawn, to be read. */
static void present_nothing(void *user)
{
}

/* Sound is loaded and mixed as usual, for a speaker that nobody hears. */
static int open_speaker(void *user, int rate, Error *error)
{
    return ((Smoke *)user)->sound_rate = rate;
}

static size_t count_queued(void *user)
{
    const Smoke *smoke = user;
    return (size_t)(fmax(smoke->sound_until - read_clock(user), 0) * smoke->sound_rate);
}

static void queue_sound(void *user, const float *left_right, size_t pairs)
{
    Smoke *smoke = user;
    smoke->sound_until = fmax(smoke->sound_until, read_clock(user)) + (double)pairs / smoke->sound_rate;
}

static bool has_any(const CommandLine *line, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (command_line_has(line, words[i]))
            return true;
    return false;
}

/* Fills in what was left out. The map comes before the user's commands, so that they act on it. */
static bool complete_arguments(const CommandLine *given, Arena *arena, CommandLine *line)
{
    const char **words = ARENA_NEW(arena, const char *, given->count + MAX_ADDED_WORDS);
    if (!words)
        return false;
    size_t count = 0;
    const char *file;
    if (!has_any(given, level_commands, COUNT_OF(level_commands)) && !command_line_files(given, &file, 1)) {
        if (!has_any(given, game_flags, COUNT_OF(game_flags)))
            words[count++] = "-sample";
        words[count++] = "+map";
        words[count++] = "start";
    }
    words[count++] = "-window";
    if (!command_line_has(given, "-height") && !command_line_has(given, "-width")) {
        words[count++] = "-width";
        words[count++] = "640";
    }
    for (size_t i = 0; i < given->count; i++)
        words[count++] = given->words[i];
    *line = (CommandLine){words, count};
    return true;
}

/* Reading the frame also waits for the GPU, which makes the frame's time whole. */
static bool read_picture(Smoke *smoke, const Screen *screen)
{
    Renderer *renderer = screen->video->renderer;
    const int width = screen->scene.width, height = screen->scene.height;
    if (!renderer)
        return true;
    arena_reset(&smoke->picture_arena);
    uint8_t *pixels = arena_alloc(&smoke->picture_arena, (size_t)width * (size_t)height, 4);
    smoke->picture = (Image){width, height, IMAGE_RGBA, pixels};
    if (pixels)
        renderer->read_frame(renderer, pixels);
    return pixels != NULL;
}

static void run_frames(Smoke *smoke, Host *host, int frames, double began)
{
    SmokeReport *report = &smoke->report;
    /* The first frame loads the level, so it is counted apart. */
    for (int frame = 0; frame <= frames && !report->incomplete; frame++) {
        smoke->frame++;
        host_frame(host);
        if (!host_running(host))
            break;
        report->incomplete |= !read_picture(smoke, &host->screen);
        const double now = clock_seconds(&smoke->given->clock);
        if (frame == 0)
            report->load_seconds = now - began;
        else
            report->incomplete |= !array_push(&report->frame_seconds, now - began);
        began = now;

        const char *map = client_state(host->client)->map_name;
        const bool shown = client_phase(host->client) == CLIENT_IN_GAME && !client_is_attracting(host->client);
        if (shown && (!report->map || !text_equal(report->map, map)))
            report->map = arena_copy_text(&report->arena, map);
    }
    if (host_running(host) && !console_player_is_idle(host->console))
        log_warning(&host->log, "the last frame came before the last command: give more -frames");
    if (!report->map && !report->errors.count)
        fail(smoke, "no level was shown: name one with +map, and leave out +quit");
}

static void play(Smoke *smoke)
{
    const HostSetup *given = smoke->given;
    const int frames = command_line_int(&given->arguments, "-frames", DEFAULT_FRAMES);
    if (frames < 1 || frames > MAX_FRAMES) {
        fail(smoke, "-frames takes a number from 1 to 1000000");
        return;
    }
    const char *seed = command_line_value(&given->arguments, "-seed");
    HostSetup setup = {
        .roots = given->roots,
        .clock = {read_clock, smoke},
        .jobs = given->jobs,
        .terminal = {overhear, smoke},
        .seed = seed ? strtoull(seed, NULL, 10) : 1,
        .display = given->display,
        .speaker = {smoke, open_speaker, count_queued, queue_sound},
    };
    setup.roots.user_root = NULL;
    setup.display.present = present_nothing;
    if (!complete_arguments(&given->arguments, &smoke->report.arena, &setup.arguments)) {
        smoke->report.incomplete = true;
        return;
    }

    const double began = clock_seconds(&given->clock);
    Error error;
    Host *host = host_create(&setup, &error);
    if (!host) {
        fail(smoke, error.text);
        return;
    }
    run_frames(smoke, host, frames, began);
    host_destroy(host);
}

static bool write_file(const Smoke *smoke, const char *name, const Writer *file, Error *error)
{
    char path[PATH_SIZE];
    if (!path_join(path, sizeof path, smoke->folder, name))
        return error_set(error, ERROR_LIMIT, "-smokedir: the path is too long");
    if (file->failed)
        return error_out_of_memory(error);
    /* An earlier run's picture must not pass for this one's. */
    if (!file->size)
        return !disk_stat(path, NULL) || disk_remove(path, error);
    if (!disk_write(path, writer_bytes(file), error))
        return false;
    log_info(&smoke->given->terminal, "Wrote %s", path);
    return true;
}

static void write_results(Smoke *smoke)
{
    Writer file = {0};
    Error error;
    smoke->report.width = smoke->picture.width;
    smoke->report.height = smoke->picture.height;
    const bool encoded = !smoke->picture.pixels || image_write(smoke->picture, IMAGE_FILE_PNG, 0, &file, &error);
    if (!encoded || !write_file(smoke, "smoke.png", &file, &error))
        fail(smoke, error.text);
    writer_clear(&file);
    smoke_report_write(&smoke->report, host_version(), &file);
    if (!write_file(smoke, "smoke.json", &file, &error))
        fail(smoke, error.text);
    writer_free(&file);
}

bool smoke_run(const HostSetup *setup)
{
    const char *folder = command_line_value(&setup->arguments, "-smokedir");
    Smoke smoke = {.given = setup, .folder = folder ? folder : ""};
    smoke.report.strict = command_line_has(&setup->arguments, "-strict");
    play(&smoke);
    if (smoke.report.incomplete)
        fail(&smoke, "out of memory");
    write_results(&smoke);

    const SmokeReport *report = &smoke.report;
    const bool passed = smoke_report_passed(report);
    log_info(&setup->terminal, "The smoke run %s. Frames: %zu, errors: %zu, warnings: %zu, missing files: %zu",
             passed ? "passed" : "failed", report->frame_seconds.count, report->errors.count, report->warnings.count,
             report->missing_files.count);
    smoke_report_free(&smoke.report);
    arena_free(&smoke.picture_arena);
    return passed;
}
