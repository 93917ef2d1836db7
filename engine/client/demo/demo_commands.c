#include "engine/client/demo/demo_commands.h"

#include "engine/base/text.h"
#include "engine/client/connection.h"

#include <stdlib.h>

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
        .position = playback->seek.wanted ? playback->seek.goal : shown,
        .length = playback->length,
        .speed = playback->speed,
        .changes = playback->changes,
    };
}

static bool check_playing(const Client *client, const Args *args)
{
    const bool playing = client_demo_progress(client).playing;
    if (!playing)
        log_error(&client->services.log, "%s: playdemo is not running", args->words[0]);
    return playing;
}

/* "90", "1:30" or "25%", and with a sign, from the present position. */
static bool read_goal(const char *text, DemoProgress progress, double *goal)
{
    const int sign = (text[0] == '+') - (text[0] == '-');
    const char *at = text + (sign != 0);
    double seconds = 0;
    for (char *end;; at++) {
        if (!*at || !strchr("0123456789.", *at))
            return false;
        seconds = 60 * seconds + strtod(at, &end);
        at = end;
        if (*at != ':')
            break;
    }
    if (*at == '%') {
        seconds *= progress.length / 100;
        at++;
    }
    *goal = sign ? progress.position + sign * seconds : seconds;
    return *at == '\0';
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
    } else if (read_goal(args->words[1], progress, &goal)) {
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

bool demo_commands_declare(Client *client)
{
    static const CommandSpec commands[] = {
        {"demoseek", run_seek, "[TIME]: go to 90, 1:30 or 25% in the demo, or move by +10 or -10 seconds",
         COMMAND_NOT_FROM_SERVER},
        {"demospeed", run_speed, "[FACTOR]: play this demo faster or slower", COMMAND_NOT_FROM_SERVER},
    };
    return command_declare(client->services.console, commands, COUNT_OF(commands), client);
}
