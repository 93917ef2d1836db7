#include "system/server_app.h"

#include "engine/check/check.h"
#include "engine/host/host.h"
#include "engine/host/output.h"
#include "system/http.h"
#include "system/sockets.h"
#include "system/terminal.h"
#include "system/upnp.h"
#include "system/user_folder.h"

#include <stdlib.h>
#include <time.h>

static SearchRoots describe_machine(const char *program, Arena *arena)
{
    char folder[PATH_SIZE];
    const bool has_folder = path_folder(folder, sizeof folder, program) && folder[0];
    SearchRoots roots = search_roots_describe(has_folder ? folder : NULL, arena);
    roots.user_root = user_folder_path(&roots, arena);
    return roots;
}

static bool serve(const HostSetup *setup)
{
    Error error;
    Terminal terminal;
    terminal_open(&terminal);
    Host *host = host_create(setup, &error);
    if (!host) {
        output_print_failure("sconce-server", &error);
        return false;
    }
    while (host_running(host) && !terminal_asked_to_end()) {
        for (const char *line; (line = terminal_read_line(&terminal)) != NULL;)
            host_type_line(host, line);
        host_frame(host);
        terminal_sleep(host_next_frame_time(host) - clock_seconds(&setup->clock));
    }
    const bool served = !host_failed(host);
    host_destroy(host);
    return served;
}

bool server_app_run(const char *program, CommandLine arguments)
{
    Arena arena = {0};
    const char *seed = command_line_value(&arguments, "-seed");
    HostSetup setup = {
        .arguments = arguments,
        .roots = describe_machine(program, &arena),
        .clock = terminal_clock(),
        .terminal = terminal_log(),
        .sockets = sockets_of_system(),
        .router = router_of_system(),
        .http = http_of_system(),
        .dedicated = true,
    };
    setup.seed = seed ? strtoull(seed, NULL, 10) : (uint64_t)time(NULL) ^ (uint64_t)(clock_seconds(&setup.clock) * 1e9);
    const bool served = serve(&setup);
    arena_free(&arena);
    return served;
}

bool server_app_check(const char *program, CommandLine arguments)
{
    Arena arena = {0};
    Writer report = {0};
    const SearchRoots roots = describe_machine(program, &arena);
    const bool passed = check_run(&arguments, &roots, &report);
    const bool written = fputs(writer_as_text(&report), stdout) >= 0 && fflush(stdout) == 0;
    writer_free(&report);
    arena_free(&arena);
    return passed && written;
}
