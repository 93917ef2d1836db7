#include "engine/host/commands/screenshot.h"

#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"

#include <string.h>
#include <time.h>

enum { MAX_NUMBERED = 100000 };

static const CvarSpec cvars[] = {
    {"scr_screenshotformat", "png", "Kind of file that `screenshot` writes: png, jpg or tga",
     CVAR_FIELD(Screenshots, format), .flags = CVAR_SAVED},
    {"cl_screenshotname", "", "Name for screenshots, which may hold %map%, %date% and %time%; \"\" numbers them",
     CVAR_FIELD(Screenshots, pattern), .flags = CVAR_SAVED | CVAR_PLAYER_ONLY},
    {"scr_screenshotquality", "90", "Quality of JPEG screenshots", CVAR_FIELD(Screenshots, default_quality),
     .flags = CVAR_SAVED, .min = 1, .max = 100},
};

static bool place(Screenshots *shots, const char *stem, Error *error)
{
    char name[2 * NAME_SIZE];
    text_format(name, sizeof name, "screenshots/%s%s", stem, image_file_extension(shots->kind));
    return files_write_path(shots->files, name, shots->path, error);
}

/* Writes what the variable at the start of `text` stands for, and returns its length there, or 0 if there is none. */
static size_t expand_variable(const Screenshots *shots, const char *text, char value[NAME_SIZE])
{
    /* Each is a part of "1996-06-22 23-59-59". */
    static const struct {
        const char *name;
        int start, length;
    } of_the_clock[] = {{"%date%", 0, 10}, {"%year%", 0, 4},  {"%month%", 5, 2}, {"%day%", 8, 2},
                        {"%time%", 11, 8}, {"%hour%", 11, 2}, {"%min%", 14, 2},  {"%sec%", 17, 2}};
    if (text_starts_fold(text, "%map%") || text_starts_fold(text, "%maptitle%")) {
        text_copy(value, NAME_SIZE, *shots->map ? path_leaf(shots->map) : "menu");
        return strcspn(text + 1, "%") + 2;
    }
    for (size_t i = 0; i < COUNT_OF(of_the_clock); i++) {
        const time_t now = time(NULL);
        const struct tm *local = text_starts_fold(text, of_the_clock[i].name) ? localtime(&now) : NULL;
        char stamp[32] = "";
        if (local && strftime(stamp, sizeof stamp, "%Y-%m-%d %H-%M-%S", local)) {
            text_format(value, NAME_SIZE, "%.*s", of_the_clock[i].length, stamp + of_the_clock[i].start);
            return strlen(of_the_clock[i].name);
        }
    }
    return 0;
}

/* Ironwail's patterns start with the folder that every screenshot goes to here. */
static void expand_pattern(const Screenshots *shots, char name[NAME_SIZE])
{
    const char *at = shots->pattern + (text_starts_fold(shots->pattern, "screenshots/") ? strlen("screenshots/") : 0);
    name[0] = '\0';
    while (*at) {
        char value[NAME_SIZE] = {*at};
        at += size_max(expand_variable(shots, at, value), 1);
        text_append(name, NAME_SIZE, value);
    }
}

static bool place_numbered(Screenshots *shots, Error *error)
{
    char name[NAME_SIZE];
    expand_pattern(shots, name);
    for (int number = 0; number < MAX_NUMBERED; number++) {
        char stem[NAME_SIZE + 16];
        if (*name)
            text_format(stem, sizeof stem, number ? "%s_%d" : "%s", name, number + 1);
        else
            text_format(stem, sizeof stem, "sconce%04d", number);
        if (!place(shots, stem, error))
            return false;
        if (!disk_stat(shots->path, NULL))
            return true;
    }
    return error_set(error, ERROR_LIMIT, "no name is free in the screenshots folder");
}

static bool choose_file(Screenshots *shots, const char *wish, bool may_replace, Error *error)
{
    const bool is_format = image_file_kind(wish, &shots->kind);
    const bool has_extension = !is_format && image_file_kind(path_extension(wish), &shots->kind);
    if (!is_format && !has_extension && !image_file_kind(shots->format, &shots->kind))
        return error_set(error, ERROR_UNSUPPORTED, "scr_screenshotformat is \"%s\": use png, jpg or tga",
                         shots->format);
    if (is_format || !*wish)
        return place_numbered(shots, error);

    char stem[NAME_SIZE];
    text_copy(stem, sizeof stem, wish);
    if (has_extension)
        path_with_extension(stem, sizeof stem, stem, "");
    char last_path[PATH_SIZE], name[2 * NAME_SIZE];
    text_copy(last_path, sizeof last_path, shots->path);
    if (!place(shots, stem, error))
        return false;
    if (!may_replace)
        return !disk_stat(shots->path, NULL) || place_numbered(shots, error);
    /* Only the last picture that was taken is known to be ours. */
    text_format(name, sizeof name, "screenshots/%s%s", stem, image_file_extension(shots->kind));
    return text_equal(last_path, shots->path) ||
           files_put_aside(shots->files, name, console_log(shots->console), error);
}

static void run_screenshot(void *owner, const Args *args)
{
    Screenshots *shots = owner;
    screenshot_finish(shots);
    Error error;
    if (!shots->renderer) {
        log_error(console_log(shots->console), "screenshot: there is no display");
    } else if (!choose_file(shots, args->words[1], command_is_players(args->source), &error)) {
        log_error(console_log(shots->console), "screenshot: %s", error.text);
    } else {
        shots->quality = args->count > 2 ? int_clamp(text_to_int(args->words[2]), 1, 100) : shots->default_quality;
        shots->phase = SCREENSHOT_WANTED;
        console_yield(shots->console);
    }
}

static const CommandSpec commands[] = {
    {"screenshot", run_screenshot, "[NAME | png | jpg | tga] [QUALITY]: save the frame in the screenshots folder",
     COMMAND_NOT_FROM_SERVER},
};

bool screenshot_declare(Screenshots *shots)
{
    return cvar_declare(shots->console, cvars, COUNT_OF(cvars), shots) &&
           command_declare(shots->console, commands, COUNT_OF(commands), shots);
}

static void write_picture(void *context, size_t index)
{
    Screenshots *shots = context;
    Writer file = {0};
    if (image_write(shots->image, shots->kind, shots->quality, &file, &shots->error))
        disk_write(shots->path, writer_bytes(&file), &shots->error);
    writer_free(&file);
}

void screenshot_after_draw(Screenshots *shots, int width, int height)
{
    if (shots->phase == SCREENSHOT_WRITING && jobs_finish(&shots->jobs, false))
        screenshot_finish(shots);
    if (shots->phase != SCREENSHOT_WANTED)
        return;

    shots->phase = SCREENSHOT_WRITING;
    shots->error.kind = ERROR_NONE;
    uint8_t *pixels = arena_alloc(&shots->arena, (size_t)width * (size_t)height, 4);
    if (!pixels) {
        error_write(&shots->error, ERROR_MEMORY, "out of memory");
        return;
    }
    shots->renderer->read_frame(shots->renderer, pixels);
    shots->image = (Image){width, height, IMAGE_RGBA, pixels};
    jobs_start(&shots->jobs, write_picture, shots);
}

void screenshot_finish(Screenshots *shots)
{
    if (shots->phase != SCREENSHOT_WRITING)
        return;
    jobs_finish(&shots->jobs, true);
    if (shots->error.kind == ERROR_NONE)
        log_info(console_log(shots->console), "Wrote %s", shots->path);
    else
        log_error(console_log(shots->console), "screenshot: %s", shots->error.text);
    arena_free(&shots->arena);
    shots->phase = SCREENSHOT_IDLE;
}
