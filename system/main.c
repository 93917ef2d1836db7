#include "system/server_app.h"

#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include "engine/base/arena.h"

#include <windows.h>
#endif

static const char usage[] =
    "Usage: sconce-server [OPTION...] [+COMMAND [ARGUMENT...]]...\n"
    "\n"
    "Serves a game with no window. A +COMMAND, like each line of standard input, is anything\n"
    "that the console takes, such as +coop 1 +map e1m1.\n"
    "\n"
    "  -dedicated N        player slots, up to 16; 8 by default\n"
    "  -port N             the UDP port; 26000 by default\n"
    "  -ip ADDRESS         listen on this address alone\n"
    "  -protocol N         15, 666 or 999\n"
    "  -basedir FOLDER     the folder that holds id1; without it, Sconce looks for the game\n"
    "  -basegame NAME      the base game's folder, in place of id1\n"
    "  -game NAME          a mod; give it again to stack another on top\n"
    "  -hipnotic, -rogue, -quoth   a mission pack\n"
    "  -userdir FOLDER     where the server's own configs, maps and mods are\n"
    "  -seed N             the same random numbers on every run\n"
    "  -condebug           copy the console into qconsole.log\n"
    "  --check PATH...     list the faults of files, packs or mods, and leave; takes -json, -strict\n"
    "  --help, --version\n";

static int run(int argc, char *argv[])
{
    const CommandLine arguments = {(const char *const *)argv + 1, argc > 0 ? (size_t)argc - 1 : 0};
    if (command_line_has(&arguments, "-help"))
        fputs(usage, stdout);
    else if (command_line_has(&arguments, "-version"))
        puts(host_version());
    else if (!(command_line_has(&arguments, "-check") ? server_app_check : server_app_run)(argc > 0 ? argv[0] : "",
                                                                                           arguments))
        return EXIT_FAILURE;
    return EXIT_SUCCESS;
}

#ifdef _WIN32
/* The arguments of `main` would be in the system's code page, which cannot spell every path. */
int wmain(int argc, wchar_t *wide[]);
int wmain(int argc, wchar_t *wide[])
{
    Arena arena = {0};
    char **argv = ARENA_NEW(&arena, char *, (size_t)argc + 1);
    for (int i = 0; argv && i < argc; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        argv[i] = arena_alloc(&arena, (size_t)size, 1);
        if (!argv[i] || !WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i], size, NULL, NULL))
            argv = NULL;
    }
    if (!argv)
        fputs("sconce-server: out of memory\n", stderr);
    const int status = argv ? run(argc, argv) : EXIT_FAILURE;
    arena_free(&arena);
    return status;
}
#else
int main(int argc, char *argv[])
{
    return run(argc, argv);
}
#endif
