#include "engine/host/dedicated.h"

#include "engine/base/text.h"
#include "engine/console/console.h"

static const double RESTART_SECONDS = 5, OLD_LEVEL_SECONDS = 3600;

static void run_on_server(void *owner, const Args *args)
{
    Dedicated *dedicated = owner;
    if (!server_operate(dedicated->server, args))
        log_error(console_log(dedicated->console), "%s: no game is running", args->words[0]);
}

static void ignore(void *owner, const Args *args)
{
}

bool dedicated_declare(Dedicated *dedicated)
{
    static const CommandSpec commands[] = {
        {"status", run_on_server, "List the map, the players and their addresses"},
        {"ping", run_on_server, "List each player's delay"},
        {"say", run_on_server, "TEXT: talk to every player"},
        {"tell", run_on_server, "NAME TEXT: talk to one player"},
        {"startdemos", ignore, "Does nothing on a dedicated server"},
    };
    return command_declare(dedicated->console, commands, COUNT_OF(commands), dedicated);
}

static void start_map(Dedicated *dedicated, const char *map)
{
    char line[2 * NAME_SIZE];
    text_format(line, sizeof line, "map \"%s\"", map);
    console_run(dedicated->console, SOURCE_PLAYER, line);
}

bool dedicated_is_resting(const Dedicated *dedicated)
{
    const Server *server = dedicated->server;
    return server_active(server) && server_time(server) > OLD_LEVEL_SECONDS &&
           !server_player(server, 0, &(ServerPlayer){0});
}

bool dedicated_keep_serving(Dedicated *dedicated, double now, bool was_given_map)
{
    if (server_active(dedicated->server)) {
        text_copy(dedicated->last_map, sizeof dedicated->last_map, server_map_name(dedicated->server));
        dedicated->last_served_at = now;
        if (dedicated_is_resting(dedicated) && server_is_deathmatch(dedicated->server) &&
            now >= dedicated->next_renewal) {
            dedicated->next_renewal = now + OLD_LEVEL_SECONDS; /* the map may be gone */
            console_run(dedicated->console, SOURCE_PLAYER, "restart");
        }
    } else if (dedicated->last_map[0] && now - dedicated->last_served_at > RESTART_SECONDS) {
        dedicated->last_served_at = now;
        start_map(dedicated, dedicated->last_map);
    } else if (!dedicated->last_map[0] && console_is_idle(dedicated->console)) {
        if (!was_given_map)
            start_map(dedicated, "start");
        return server_active(dedicated->server);
    }
    return true;
}
