#include "engine/client/demo/demo_commands.h"

#include "engine/base/text.h"
#include "engine/client/connection.h"
#include "engine/client/demo/demo_time.h"

static const float slowest = 1.0f / 16, fastest = 16;

DemoProgress client_demo_progress(const Client *client)
{
    const Playback *playback = &client->playback;
    const Timeline *timeline = &client->game.timeline;
    if (!playback->playing || playback->timing)
        return (DemoProgress){0};
    const double shown = fmax(playback->demo.seconds - (timeline->latest - timeline->time), 0);
    return (DemoProgress){
        .playing = true,
        .paused = playback->paused,
        .free_camera = playback->paused && client->game.view.is_free,
        .position = playback->seek.wanted ? playback->seek.goal : shown,
        .length = playback->length,
        .speed = playback->speed,
        .changes = playback->changes,
        .name = playback->name,
        .mark_in = playback->mark_in,
        .mark_out = playback->mark_out,
    };
}

static bool check_playing(const Client *client, const Args *args)
{
    const bool playing = client_demo_progress(client).playing;
    if (!playing)
        log_error(&client->services.log, "%s: playdemo is not running", args->words[0]);
    return playing;
}

static void run_seek(void *owner, const Args *args)
{
    Client *client = owner;
    if (!check_playing(client, args))
        return;
    const DemoProgress progress = client_demo_progress(client);
    double goal;
    if (args->count == 1) {
        log_info(&client->services.log, "At %.1f of %.1f seconds", progress.position, progress.length);
    } else if (demo_time_parse(args->words[1], progress.position, progress.length, &goal)) {
        client->playback.seek.wanted = true;
        client->playback.seek.goal = fmin(fmax(goal, 0), progress.length);
        client->playback.changes++;
    } else {
        log_error(&client->services.log, "demoseek needs a time, such as 90, 1:30, 25%%, +10 or -10");
    }
}

static void run_speed(void *owner, const Args *args)
{
    Client *client = owner;
    if (!check_playing(client, args))
        return;
    const float speed = text_to_float(args->words[1]);
    if (args->count == 1) {
        log_info(&client->services.log, "The demo's speed is %g", client->playback.speed);
    } else if (speed > 0) {
        client->playback.speed = float_clamp(speed, slowest, fastest);
        client->playback.changes++;
    } else {
        log_error(&client->services.log, "demospeed needs a number from %g to %g", slowest, fastest);
    }
}

static void run_free_camera(void *owner, const Args *args)
{
    Client *client = owner;
    if (!check_playing(client, args))
        return;
    client->game.view.is_free = !client_demo_progress(client).free_camera;
    client->game.state.paused = client->playback.paused = true;
}

/* A mark that passes the other one sends that to its end of the demo. */
static void run_mark(void *owner, const Args *args)
{
    Client *client = owner;
    Playback *playback = &client->playback;
    if (!check_playing(client, args))
        return;
    const double here = client_demo_progress(client).position;
    const bool is_in = text_equal_fold(args->words[1], "in"), is_out = text_equal_fold(args->words[1], "out");
    if (!is_in && !is_out && !text_equal_fold(args->words[1], "clear")) {
        log_error(&client->services.log, "demomark takes in, out or clear");
        return;
    }
    playback->mark_in = is_in ? here : is_out && playback->mark_in < here ? playback->mark_in : 0;
    playback->mark_out = is_out ? here : is_in && playback->mark_out > here ? playback->mark_out : playback->length;
    playback->changes++;
}

static void run_save_clip(void *owner, const Args *args)
{
    const Client *client = owner;
    Files *files = client->services.files;
    const Log *log = &client->services.log;
    char name[NAME_SIZE];
    int number = 1;
    do {
        text_format(name, sizeof name, "clip%03d.dem", number++);
        files_notice(files, name);
    } while (files_find(files, name, NULL));
    double seconds;
    Error error;
    if (clip_save(&client->clip, files, name, &seconds, &error))
        log_info(log, "Saved the last %.0f seconds as %s", seconds, name);
    else
        log_error(log, "saveclip: %s", error.text);
}

bool demo_commands_declare(Client *client)
{
    static const CvarSpec cvars[] = {
        {"cl_clipseconds", "30", "Seconds of play that are kept for saveclip; 0 keeps none",
         CVAR_FIELD(Client, clip.seconds), CVAR_SAVED | CVAR_PLAYER_ONLY, 0, 600},
    };
    static const CommandSpec commands[] = {
        {"demoseek", run_seek, "[TIME]: go to 90, 1:30 or 25% in the demo, or move by +10 or -10 seconds",
         COMMAND_NOT_FROM_SERVER},
        {"demofreecam", run_free_camera, "Pause the demo and fly a camera through it, or go back to the player",
         COMMAND_NOT_FROM_SERVER},
        /* Game code could fill the disk, if only by binding a key to thousands of these. */
        {"saveclip", run_save_clip, "Save the last 30 seconds of play as a demo",
         COMMAND_NOT_FROM_SERVER | COMMAND_PLAYER_ONLY},
        {"demomark", run_mark, "in|out|clear: mark here the start or the end of the part that capturedemo films",
         COMMAND_NOT_FROM_SERVER},
        {"demospeed", run_speed, "[FACTOR]: play this demo faster or slower", COMMAND_NOT_FROM_SERVER},
    };
    return cvar_declare(client->services.console, cvars, COUNT_OF(cvars), client) &&
           command_declare(client->services.console, commands, COUNT_OF(commands), client);
}
