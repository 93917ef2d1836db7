#include "platform/unattended.h"

#include "platform/folders.h"
#include "platform/threads.h"
#include "platform/timing.h"
#include "platform/window.h"
#include "system/process.h"

bool unattended_run(CommandLine arguments, Log terminal, bool (*run)(const HostSetup *setup))
{
#if !defined(_WIN32) && !defined(__APPLE__)
    /* SDL's offscreen driver needs EGL, which Windows and macOS lack. They always have a desktop. */
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", false);
#endif
    Arena arena = {0};
    Threads *threads = threads_create(SDL_GetCPUCount() - 1);
    const Jobs jobs = threads_jobs(threads);
    Window window = {jobs, command_line_has(&arguments, "-gldebug"), command_line_has(&arguments, "-glminimum")};
    const bool passed = run(&(HostSetup){
        .arguments = arguments,
        .roots = folders_describe(&arena),
        .clock = timing_clock(),
        .jobs = jobs,
        .terminal = terminal,
        .display = window_display(&window),
        .processes = processes_of_system(),
    });
    const bool keep_driver = window_keep_driver(&window);
    window_close(&window);
    threads_destroy(threads);
    if (!keep_driver)
        SDL_Quit();
    arena_free(&arena);
    return passed;
}
