#include "engine/host/film/capture_run.h"
#include "engine/host/output.h"
#include "engine/host/tools/smoke.h"
#include "platform/app.h"
#include "platform/parent_console.h"
#include "platform/unattended.h"
#include "system/server_app.h"
#include "system/terminal.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef _WIN32
/* On a laptop with two GPUs, NVIDIA's and AMD's drivers give the fast one to a program that exports these. */
__declspec(dllexport) const unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) const int AmdPowerXpressRequestHighPerformance = 1;
#endif

static const char usage[] =
    "Usage: sconce [OPTION...] [FILE] [+COMMAND [ARGUMENT...]]...\n"
    "\n"
    "FILE is a mod's zip, a map, a demo or a save, to install and play.\n"
    "A +COMMAND is anything that the console takes, such as +map e1m1.\n"
    "\n"
    "  -basedir FOLDER     the folder that holds id1; without it, Sconce looks for the game\n"
    "  -basegame NAME      the base game's folder, in place of id1\n"
    "  -game NAME          a mod; give it again to stack another on top\n"
    "  -hipnotic, -rogue, -quoth   a mission pack, with its status bar\n"
    "  -sample             play the sample game that comes with Sconce\n"
    "  -userdir FOLDER     where settings, saves and screenshots go\n"
    "  -nohome             keep those beside the game\n"
    "  -window, -fullscreen, -width N, -height N, -refreshrate N, -fsaa N\n"
    "  -nosound, -nojoy    use no sound device, no controller\n"
    "  -players N          start in split screen, with 2 to 4 players\n"
    "  -listen N           host games with N player slots\n"
    "  -dedicated N        the same with no window and no player, as sconce-server does\n"
    "  -port N, -ip ADDRESS   the UDP port, and the one address to use\n"
    "  -nolan, -noudp      use no network\n"
    "  -protocol N         15, 666 or 999\n"
    "  -particles N        the most particles alive at once\n"
    "  -seed N             the same random numbers on every run\n"
    "  -watch              show rebuilt maps, textures, models, shaders and game code at once\n"
    "  -condebug           copy the console into qconsole.log\n"
    "  -gldebug            report the graphics driver's errors and warnings\n"
    "  -glminimum          use no more of the driver than OpenGL 3.3 promises\n"
    "  --smoke             run a level unattended, write smoke.png and smoke.json, fail on errors\n"
    "  -frames N           how many frames a smoke run takes\n"
    "  -smokedir FOLDER    where it writes\n"
    "  -strict             let warnings fail it too\n"
    "  --capture DEMO -o FILE   make a film with no display; takes -width, -height, -fps, -from, -to\n"
    "  --check PATH...     list the faults, missing files and classic limits of files, packs or mods\n"
    "  -json               print that as JSON; -strict applies too\n"
    "  --help, --version\n";

static void report_failure(const Error *error)
{
    output_print_failure("sconce", error);
#if defined(_WIN32) || defined(__APPLE__)
    /* Here the program is usually started with no terminal. */
    if (!SDL_getenv("SDL_VIDEODRIVER"))
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Sconce", error->text, NULL);
#endif
}

/* glibc gives each thread a heap of its own, where what a loader frees is of no use to the rest. No thread allocates
 * often enough to gain from that. */
static void share_one_heap(void)
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
#endif
}

static bool capture(const HostSetup *setup)
{
    return capture_run(setup, terminal_asked_to_end);
}

int main(int argc, char *argv[])
{
    share_one_heap();
    parent_console_attach();
    const CommandLine arguments = {(const char *const *)argv + 1, argc > 0 ? (size_t)argc - 1 : 0};
    if (command_line_has(&arguments, "-help")) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    if (command_line_has(&arguments, "-version")) {
        puts(host_version());
        return EXIT_SUCCESS;
    }

    if (command_line_has(&arguments, "-check"))
        return server_app_check(argv[0], arguments) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (command_line_has(&arguments, "-dedicated"))
        return server_app_run(argv[0], arguments) ? EXIT_SUCCESS : EXIT_FAILURE;
    const Log terminal = terminal_log();
    if (command_line_has(&arguments, "-smoke"))
        return unattended_run(arguments, terminal, smoke_run) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (command_line_has(&arguments, "-capture")) {
        terminal_catch_signals();
        return unattended_run(arguments, terminal, capture) ? EXIT_SUCCESS : EXIT_FAILURE;
    }

    Error error;
    App *app = app_create(arguments, terminal, &error);
    if (!app) {
        report_failure(&error);
        return EXIT_FAILURE;
    }
    while (app_frame(app))
        continue;
    app_destroy(app);
    return EXIT_SUCCESS;
}
