/* Checks what has to be run: levels, saves, demos and scripts. Each gets a console, a server and a client of its own.
 * What they queue for the console is never run, so nothing that a file asks for reaches beyond its dry run. */
#include "engine/base/text.h"
#include "engine/check/state.h"
#include "engine/client/client.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/server/inspect.h"
#include "engine/server/save/save.h"
#include "engine/sound/mixer.h"

#include <string.h>

enum { TICK_RATE = 72, TICKS = TICK_RATE / 2, MIXER_RATE = 11025, SCRIPT_FRAMES = 16, SKILLS = 3 };

typedef struct {
    Check *check;
    Console *console;
    Mixer *mixer; /* without one, the client would load no sounds */
    Server *server;
    Client *client;
} DryRun;

static void end_dry_run(DryRun *dry_run)
{
    client_destroy(dry_run->client);
    server_destroy(dry_run->server);
    if (dry_run->mixer)
        mixer_destroy(dry_run->mixer);
    if (dry_run->console)
        console_destroy(dry_run->console);
}

static bool begin_dry_run(DryRun *dry_run, Check *check, Error *error)
{
    *dry_run = (DryRun){check, console_create(check->files, check->log), mixer_create(MIXER_RATE)};
    if (!dry_run->console || !dry_run->mixer)
        return error_out_of_memory(error);
    dry_run->server =
        server_create((ServerServices){dry_run->console, check->files, check->assets, check->log, .seed = 1});
    dry_run->client = client_create(
        &(ClientServices){dry_run->console, check->files, check->assets, .mixer = dry_run->mixer, .log = check->log});
    return (dry_run->server && dry_run->client) || error_out_of_memory(error);
}

static bool join_and_stand(DryRun *dry_run, Error *error)
{
    Link *client_end, *server_end;
    if (!link_create_pair(&client_end, &server_end))
        return error_out_of_memory(error);
    client_connect(dry_run->client, client_end);
    bool going = server_attach(dry_run->server, server_end, error);
    for (int tick = 0; going && tick < TICKS; tick++) {
        client_send_move(dry_run->client);
        going = server_tick(dry_run->server, 1.0 / TICK_RATE, error) &&
                client_advance(dry_run->client, 1.0 / TICK_RATE, 1, error);
    }
    return going;
}

/* The most that any dry run of a level needed. */
typedef struct {
    size_t entities, signon_bytes, models, sounds, statics;
} PeakUsage;

static void note_needs(PeakUsage *needs, const DryRun *dry_run)
{
    const ServerLimitUsage server = server_limit_usage(dry_run->server);
    const ClientLimitUsage client = client_limit_usage(dry_run->client);
    *needs = (PeakUsage){size_max(needs->entities, size_max(server.entities, client.entities)),
                         size_max(needs->signon_bytes, server.signon_bytes), size_max(needs->models, client.models),
                         size_max(needs->sounds, client.sounds), size_max(needs->statics, client.statics)};
}

static void check_needs(Check *check, const PeakUsage *needs)
{
    check_limit(check, needs->entities, "entities", 600);
    check_limit(check, needs->models, "precached models", 256);
    check_limit(check, needs->sounds, "precached sounds", 256);
    check_limit(check, needs->statics, "static entities", 128);
    check_limit(check, needs->signon_bytes, "bytes of signon", 8000);
}

static bool try_level(Check *check, int skill, bool deathmatch, PeakUsage *needs)
{
    char map[NAME_SIZE];
    path_with_extension(map, sizeof map, check->file + strlen("maps/"), "");
    DryRun dry_run;
    Error error;
    bool played = begin_dry_run(&dry_run, check, &error);
    if (played) {
        cvar_set_number(dry_run.console, cvar_find(dry_run.console, "skill"), (float)skill);
        cvar_set_number(dry_run.console, cvar_find(dry_run.console, "deathmatch"), deathmatch);
        played = server_start(dry_run.server, map, SERVER_NEW_GAME, &error) && join_and_stand(&dry_run, &error);
    }
    if (played)
        note_needs(needs, &dry_run);
    else
        check_fail(check, &error);
    end_dry_run(&dry_run);
    return played;
}

static bool can_run_levels(Check *check)
{
    const bool faulty = name_map_find(&check->report->refused, "progs.dat", NULL);
    if (!faulty && files_find(check->files, "progs.dat", NULL))
        return true;
    report_add(check->report, FINDING_NOTE, "", "no level was run, since progs.dat is %s",
               faulty ? "faulty" : "missing");
    return false;
}

void check_level(Check *check, bool single_player, bool deathmatch)
{
    PeakUsage needs = {0};
    bool playable = (single_player || deathmatch) && can_run_levels(check);
    for (int skill = 0; playable && single_player && skill < SKILLS; skill++)
        playable = try_level(check, skill, false, &needs);
    if (playable && deathmatch)
        try_level(check, 1, true, &needs);
    check_needs(check, &needs);
}

void check_save(Check *check)
{
    Bytes file;
    if (!check_read(check, &file))
        return;
    DryRun dry_run;
    Error error;
    if (!begin_dry_run(&dry_run, check, &error) || !save_load(dry_run.server, file, 0, &error) ||
        !join_and_stand(&dry_run, &error))
        check_fail(check, &error);
    end_dry_run(&dry_run);
}

static bool name_in_command(Check *check, const char *command, char line[COMMAND_LINE_SIZE])
{
    if (!strpbrk(check->file, "\"\n"))
        return text_format(line, COMMAND_LINE_SIZE, "%s \"%s\"", command, check->file);
    report_add(check->report, FINDING_ERROR, check->file, "its name cannot be typed");
    return false;
}

void check_demo(Check *check)
{
    char line[COMMAND_LINE_SIZE];
    if (!name_in_command(check, "timedemo", line))
        return;
    DryRun dry_run;
    PeakUsage needs = {0};
    Error error;
    int protocol = PROTOCOL_NETQUAKE;
    bool going = begin_dry_run(&dry_run, check, &error);
    if (going)
        console_run(dry_run.console, SOURCE_PLAYER, line);
    while (going && client_phase(dry_run.client) != CLIENT_DISCONNECTED) {
        going = client_advance(dry_run.client, 1.0 / TICK_RATE, CLIENT_NO_LOCAL_SERVER, &error);
        console_leave_server(dry_run.console);
        note_needs(&needs, &dry_run);
        protocol = int_max(protocol, client_limit_usage(dry_run.client).protocol);
    }
    if (!going)
        check_fail(check, &error);
    if (protocol != PROTOCOL_NETQUAKE)
        report_add(check->report, FINDING_LIMIT, check->file, "is in protocol %d; the classic one is 15", protocol);
    check_needs(check, &needs);
    end_dry_run(&dry_run);
}

static bool pass_over(void *owner, const Args *args)
{
    return true;
}

/* A game's scripts ask for the player's own, which need not exist. */
static void overhear_script(void *user, LogLevel level, const char *text)
{
    const Check *check = user;
    if (!text_starts_fold(text, "autoexec.cfg: no such"))
        check->log.write(check->log.user, level, text);
}

/* The console is bare: it knows aliases, binds and `exec`, and takes all else on trust. */
void check_script(Check *check)
{
    if (text_starts_fold(check->file, "particles/")) {
        check_particle_script(check);
        return;
    }
    char line[COMMAND_LINE_SIZE];
    if (!name_in_command(check, "exec", line))
        return;
    Console *console = console_create(check->files, (Log){overhear_script, check});
    check->report->incomplete |= !console;
    if (!console)
        return;
    console_on_unknown(console, pass_over, NULL);
    console_queue(console, SOURCE_AUTOEXEC, line);
    for (int frame = 0; frame < SCRIPT_FRAMES && !console_is_idle(console); frame++)
        console_run_queue(console);
    console_destroy(console);
}
