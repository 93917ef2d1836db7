#include "platform/app.h"

#include "platform/audio.h"
#include "platform/events.h"
#include "platform/folders.h"
#include "platform/threads.h"
#include "platform/timing.h"
#include "system/http.h"
#include "system/process.h"
#include "system/sockets.h"
#include "system/terminal.h"
#include "system/upnp.h"

#include <stdlib.h>

enum { MOST_SPARE_HELPERS = 5 };

struct App {
    Host *host;
    Threads *threads, *spare_threads, *download_thread;
    Window window;
    Audio audio;
    Gamepads pads;
    char *pasted;
    Arena arena;
};

static const char *paste(void *user)
{
    App *app = user;
    SDL_free(app->pasted);
    app->pasted = SDL_GetClipboardText();
    return app->pasted;
}

static void copy(void *user, const char *text)
{
    SDL_SetClipboardText(text);
}

App *app_create(CommandLine arguments, Log terminal, Error *error)
{
    App *app = calloc(1, sizeof *app);
    if (!app) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    terminal_catch_signals();
    app->threads = threads_create(SDL_GetCPUCount() - 1);
    const Jobs jobs = threads_jobs(app->threads);
    app->window = (Window){jobs, command_line_has(&arguments, "-gldebug"), command_line_has(&arguments, "-glminimum")};

    /* A run with a seed should repeat, and so must not depend on when a thread finishes. */
    const char *seed = command_line_value(&arguments, "-seed");
    app->spare_threads = seed ? NULL : threads_create(int_min(SDL_GetCPUCount() / 2 - 1, MOST_SPARE_HELPERS));
    app->window.spare_jobs = threads_jobs(app->spare_threads);
    app->download_thread = threads_create(0);
    const HostSetup setup = {
        .arguments = arguments,
        .roots = folders_describe(&app->arena),
        .clock = timing_clock(),
        .jobs = jobs,
        .terminal = terminal,
        .seed = seed ? strtoull(seed, NULL, 10) : SDL_GetPerformanceCounter(),
        .display = window_display(&app->window),
        .speaker = audio_speaker(&app->audio),
        .controller = gamepad_controller(&app->pads),
        .clipboard = {app, paste, copy},
        .processes = processes_of_system(),
        .sockets = sockets_of_system(),
        .router = router_of_system(),
        .http = http_of_system(),
        .download_jobs = threads_jobs(app->download_thread),
    };
    app->host = host_create(&setup, error);
    if (app->host)
        return app;
    app_destroy(app);
    return NULL;
}

void app_destroy(App *app)
{
    if (app->host)
        host_destroy(app->host);
    gamepad_close(&app->pads);
    audio_close(&app->audio);
    const bool keep_driver = window_keep_driver(&app->window);
    window_close(&app->window);
    threads_destroy(app->threads);
    threads_destroy(app->spare_threads);
    threads_destroy(app->download_thread);
    SDL_free(app->pasted);
    if (!keep_driver)
        SDL_Quit();
    arena_free(&app->arena);
    free(app);
}

bool app_frame(App *app)
{
    /* The wait comes before input is read, so that a frame limit adds no lag. */
    timing_wait_until(host_next_frame_time(app->host));
    events_pump(app->host, &app->window, &app->pads);
    if (host_running(app->host))
        host_frame(app->host);
    return host_running(app->host) && !terminal_asked_to_end();
}

Host *app_host(App *app)
{
    return app->host;
}
