#include "engine/host/film/capture_run.h"

#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/files/disk.h"
#include "engine/host/commands/game_commands.h"
#include "engine/host/parts.h"

#include <stdlib.h>

/* A start-up script that waits in a loop never ends. */
enum { MOST_START_FRAMES = 100 };

/* The mixer needs a device to start. Nothing is ever played on this one. */
static int open_speaker(void *user, int rate, Error *error)
{
    return rate;
}

static size_t count_queued(void *user)
{
    return SIZE_MAX - 1;
}

static void run_queued_commands(Host *host)
{
    for (int i = 0; i < MOST_START_FRAMES && host_running(host) && !console_is_idle(host->console); i++)
        console_run_queue(host->console);
}

static const char *value_of(const CommandLine *arguments, const char *flag)
{
    const char *value = command_line_value(arguments, flag);
    return value ? value : "";
}

static bool read_flag(const CommandLine *arguments, const char *flag, float least, float most, float *value,
                      Error *error)
{
    char *rest = NULL;
    if (command_line_has(arguments, flag))
        *value = strtof(value_of(arguments, flag), &rest);
    return (!(rest && *rest) && *value >= least && *value <= most) ||
           error_set(error, ERROR_LIMIT, "%s takes a number from %g to %g", flag, least, most);
}

/* The flags hold for this run, so they do not go through the cvars, which are stored. */
static bool read_format(const CommandLine *arguments, Film *film, Error *error)
{
    float width = (float)film->width, height = (float)film->height;
    if (!read_flag(arguments, "-width", FILM_LEAST_SIDE, FILM_MOST_SIDE, &width, error) ||
        !read_flag(arguments, "-height", FILM_LEAST_SIDE, FILM_MOST_SIDE, &height, error) ||
        !read_flag(arguments, "-fps", 1, FILM_MOST_FPS, &film->fps, error))
        return false;
    const bool has_width = command_line_has(arguments, "-width"), has_height = command_line_has(arguments, "-height");
    const float shape = (float)film->width / (float)film->height;
    film->width =
        int_clamp((int)(has_height && !has_width ? roundf(height * shape) : width), FILM_LEAST_SIDE, FILM_MOST_SIDE);
    film->height =
        int_clamp((int)(has_width && !has_height ? roundf(width / shape) : height), FILM_LEAST_SIDE, FILM_MOST_SIDE);
    return true;
}

/* A file on disk is opened as a dropped one is, which also finds its mod. */
static bool find_demo(Host *host, const char *wish, char name[NAME_SIZE], Error *error)
{
    DiskInfo info;
    if (!text_ends_fold(wish, ".dem") || !disk_stat(wish, &info) || info.is_folder)
        return text_copy(name, NAME_SIZE, wish) || error_set(error, ERROR_LIMIT, "%s: the name is too long", wish);
    const bool opened = game_commands_open_file(&host->mount, wish);
    run_queued_commands(host);
    const DemoProgress shown = client_demo_progress(host->client);
    if (!opened || !shown.playing || client_is_attracting(host->client))
        return error_set(error, ERROR_FORMAT, "%s cannot be played", wish);
    return text_copy(name, NAME_SIZE, shown.name);
}

static bool start(Host *host, Error *error)
{
    const CommandLine *arguments = &host->setup.arguments;
    char demo[NAME_SIZE];
    console_run(host->console, SOURCE_PLAYER, "cl_startdemos 0");
    run_queued_commands(host);
    const FilmRequest request = {demo, value_of(arguments, "-o"), value_of(arguments, "-from"),
                                 value_of(arguments, "-to")};
    return find_demo(host, value_of(arguments, "-capture"), demo, error) &&
           read_format(arguments, &host->film, error) && film_start(&host->film, &request, error);
}

static bool check_values(const CommandLine *arguments, const Log *log)
{
    static const char *const flags[] = {"-capture", "-o", "-from", "-to"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        const bool is_needed = i < 2, is_there = command_line_has(arguments, flags[i]);
        if ((is_needed || is_there) && !*value_of(arguments, flags[i])) {
            log_error(log,
                      "Usage: sconce --capture DEMO -o FILE [-width N] [-height N] [-fps N] [-from TIME] [-to TIME]");
            if (is_needed && is_there)
                log_error(log, "Put ./ before a file's name that starts with - or +");
            return false;
        }
    }
    return true;
}

bool capture_run(const HostSetup *given, bool (*is_interrupted)(void))
{
    HostSetup setup = *given;
    setup.speaker = (Speaker){NULL, open_speaker, count_queued};
    setup.keeps_no_settings = true;
    if (!check_values(&setup.arguments, &setup.terminal))
        return false;
    Error error;
    Host *host = host_create(&setup, &error);
    if (!host || !start(host, &error)) {
        log_error(&setup.terminal, "Error: %s", error.text);
        if (host)
            host_destroy(host);
        return false;
    }
    const unsigned errors = host->output.errors;
    while (film_is_active(&host->film) && host_running(host) && !is_interrupted())
        host_frame(host);
    const bool is_whole = host->film.was_written && host->output.errors == errors;
    host_destroy(host);
    return is_whole;
}
