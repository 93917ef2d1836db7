#include "engine/host/dedicated.h"

#include "engine/base/text.h"
#include "engine/host/parts.h"
#include "engine/host/session.h"

static const double RESTART_SECONDS = 5;

static void run_on_server(void *owner, const Args *args)
{
    Host *host = owner;
    if (!server_operate(host->server, args))
        log_error(&host->log, "%s: no game is running", args->words[0]);
}

static void ignore(void *owner, const Args *args)
{
}

bool dedicated_declare(Host *host)
{
    static const CommandSpec commands[] = {
        {"status", run_on_server, "List the map, the players and their addresses"},
        {"ping", run_on_server, "List each player's delay"},
        {"say", run_on_server, "TEXT: talk to every player"},
        {"tell", run_on_server, "NAME TEXT: talk to one player"},
        {"startdemos", ignore, "Does nothing on a dedicated server"},
    };
    return command_declare(host->console, commands, COUNT_OF(commands), host);
}

static void start_map(Host *host, const char *map)
{
    char line[2 * NAME_SIZE];
    text_format(line, sizeof line, "map \"%s\"", map);
    console_run(host->console, SOURCE_PLAYER, line);
}

static void give_up(Host *host, const char *reason)
{
    log_error(&host->log, "%s", reason);
    host->dedicated.failed = true;
    host->running = false;
}

/* Nobody may be watching, so a server that cannot start ends, and one whose game code has failed starts again. */
static void keep_serving(Host *host, double now)
{
    Dedicated *dedicated = &host->dedicated;
    if (server_active(host->server)) {
        text_copy(dedicated->last_map, sizeof dedicated->last_map, server_map_name(host->server));
        dedicated->last_served_at = now;
    } else if (dedicated->last_map[0] && now - dedicated->last_served_at > RESTART_SECONDS) {
        dedicated->last_served_at = now;
        start_map(host, dedicated->last_map);
    } else if (!dedicated->last_map[0] && console_is_idle(host->console)) {
        if (!dedicated->was_given_map)
            start_map(host, "start");
        if (!server_active(host->server))
            give_up(host, "there is no map to serve: name one with +map");
    }
}

void dedicated_frame(Host *host)
{
    Timestep *timestep = &host->timestep;
    const double now = clock_seconds(&host->setup.clock);
    const FrameStep step = timestep_begin_frame(timestep, now, PACE_UNLIMITED);
    console_run_queue(host->console);
    if (!host->running)
        return;
    keep_serving(host, now);
    network_update(host);
    host->dedicated.has_served |= connections_are_listening(&host->network.connections);
    if (host->network.port_failed && !host->dedicated.has_served)
        give_up(host, "nobody could join, so the server ends");
    session_run_server(host, step.game_seconds);
    save_commands_update(host->saves);
    host->index_is_fresh = false;
    timestep->due_time = now + (1 - timestep_tick_fraction(timestep)) * timestep_tick_seconds(timestep);
}

void dedicated_type(Host *host, const char *line)
{
    console_queue(host->console, SOURCE_PLAYER, line);
}

bool dedicated_failed(const Host *host)
{
    return host->dedicated.failed;
}
