/* Checks what has to be run: levels, saves, demos and scripts. Each gets a console, a server and a client of its own.
 * What they queue for the console is never run, so nothing that a file asks for reaches beyond its trial. */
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
} Trial;

static void end_trial(Trial *trial)
{
    client_destroy(trial->client);
    server_destroy(trial->server);
    if (trial->mixer)
        mixer_destroy(trial->mixer);
    if (trial->console)
        console_destroy(trial->console);
}

static bool begin_trial(Trial *trial, Check *check, Error *error)
{
    *trial = (Trial){check, console_create(check->files, check->log), mixer_create(MIXER_RATE)};
    if (!trial->console || !trial->mixer)
        return error_out_of_memory(error);
    trial->server = server_create((ServerServices){trial->console, check->files, check->assets, check->log, .seed = 1});
    trial->client = client_create(
        &(ClientServices){trial->console, check->files, check->assets, .mixer = trial->mixer, .log = check->log});
    return (trial->server && trial->client) || error_out_of_memory(error);
}

static bool join_and_stand(Trial *trial, Error *error)
{
    Link *client_end, *server_end;
    if (!link_create_pair(&client_end, &server_end))
        return error_out_of_memory(error);
    client_connect(trial->client, client_end);
    bool going = server_attach(trial->server, server_end, error);
    for (int tick = 0; going && tick < TICKS; tick++) {
        client_send_move(trial->client);
        going = server_tick(trial->server, 1.0 / TICK_RATE, error) &&
                client_advance(trial->client, 1.0 / TICK_RATE, 1, error);
    }
    return going;
}

/* The most that any trial of a level needed. */
typedef struct {
    size_t entities, signon_bytes, models, sounds, statics;
} Needs;

static void note_needs(Needs *needs, const Trial *trial)
{
    const ServerLimitUsage server = server_limit_usage(trial->server);
    const ClientLimitUsage client = client_limit_usage(trial->client);
    *needs = (Needs){size_max(needs->entities, size_max(server.entities, client.entities)),
                     size_max(needs->signon_bytes, server.signon_bytes), size_max(needs->models, client.models),
                     size_max(needs->sounds, client.sounds), size_max(needs->statics, client.statics)};
}

static void check_needs(Check *check, const Needs *needs)
{
    check_limit(check, needs->entities, "entities", 600);
    check_limit(check, needs->models, "precached models", 256);
    check_limit(check, needs->sounds, "precached sounds", 256);
    check_limit(check, needs->statics, "static entities", 128);
    check_limit(check, needs->signon_bytes, "bytes of signon", 8000);
}

static bool try_level(Check *check, int skill, bool deathmatch, Needs *needs)
{
    char map[NAME_SIZE];
    path_with_extension(map, sizeof map, check->file + strlen("maps/"), "");
    Trial trial;
    Error error;
    bool played = begin_trial(&trial, check, &error);
    if (played) {
        cvar_set_number(trial.console, cvar_find(trial.console, "skill"), (float)skill);
        cvar_set_number(trial.console, cvar_find(trial.console, "deathmatch"), deathmatch);
        played = server_start(trial.server, map, SERVER_NEW_GAME, &error) && join_and_stand(&trial, &error);
    }
    if (played)
        note_needs(needs, &trial);
    else
        check_fail(check, &error);
    end_trial(&trial);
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
    Needs needs = {0};
    bool playable = (single_player || deathmatch) && can_run_levels(check);
    for (int skill = 0; playable && single_player && skill < SKILLS; skill++)
        playable = try_level(check, skill, false, &needs);
    if (playable && deathmatch)
        try_level(check, 1, true, &needs);
    check_needs(check, &needs);
}

/* Game code may ask first whether the engine has it, so this fails nothing. */
static void note_builtin(void *user, const ProgsFunction *function)
{
    const Check *check = user;
    report_add(check->report, FINDING_NOTE, check->file,
               "has a call to builtin #%u, %s, which Sconce lacks; reaching it ends the level",
               (unsigned)function->builtin, function->name);
}

void check_builtins(Check *check)
{
    Trial trial;
    Error error;
    if (begin_trial(&trial, check, &error))
        server_list_missing_builtins(trial.server, note_builtin, check);
    end_trial(&trial);
}

void check_save(Check *check)
{
    Bytes file;
    if (!check_read(check, &file))
        return;
    Trial trial;
    Error error;
    if (!begin_trial(&trial, check, &error) || !save_load(trial.server, file, 0, &error) ||
        !join_and_stand(&trial, &error))
        check_fail(check, &error);
    end_trial(&trial);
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
    Trial trial;
    Needs needs = {0};
    Error error;
    int protocol = PROTOCOL_NETQUAKE;
    bool going = begin_trial(&trial, check, &error);
    if (going)
        console_run(trial.console, SOURCE_PLAYER, line);
    while (going && client_phase(trial.client) != CLIENT_DISCONNECTED) {
        going = client_advance(trial.client, 1.0 / TICK_RATE, CLIENT_NO_LOCAL_SERVER, &error);
        console_leave_server(trial.console);
        note_needs(&needs, &trial);
        protocol = int_max(protocol, client_limit_usage(trial.client).protocol);
    }
    if (!going)
        check_fail(check, &error);
    if (protocol != PROTOCOL_NETQUAKE)
        report_add(check->report, FINDING_LIMIT, check->file, "is in protocol %d; the classic one is 15", protocol);
    check_needs(check, &needs);
    end_trial(&trial);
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
