#include "engine/client/viewer/viewer_commands.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/client/connection.h"

/* A timed crowd first draws a few frames that do not count, while the driver readies its shaders. */
enum { WARM_UP_FRAMES = 3 };

void studio_close(Client *client)
{
    Studio *studio = &client->studio;
    viewer_free(&studio->viewer);
    crowd_close(&studio->crowd);
    stopwatch_free(&studio->watch);
    studio->timed_frames = 0;
    client->game.state.caption[0] = '\0';
}

static void time_crowd(Studio *studio, const ClientServices *services)
{
    const double now = clock_seconds(&services->clock);
    if (studio->frame <= WARM_UP_FRAMES)
        stopwatch_start(&studio->watch, now, studio->timed_frames);
    else
        stopwatch_lap(&studio->watch, now);
    if (studio->frame++ < WARM_UP_FRAMES + studio->timed_frames)
        return;
    stopwatch_report(&studio->watch, &services->log);
    studio->timed_frames = 0;
}

void studio_advance(Client *client, double seconds)
{
    Studio *studio = &client->studio;
    char *caption = client->game.state.caption;
    if (viewer_is_open(&studio->viewer)) {
        viewer_advance(&studio->viewer, seconds);
        viewer_write_caption(&studio->viewer, caption, CAPTION_SIZE);
        return;
    }
    studio->crowd.time += seconds;
    if (studio->timed_frames)
        time_crowd(studio, &client->services);
    if (!game_is_running(&client->game))
        text_format(caption, CAPTION_SIZE, "%u of %.80s", studio->crowd.count, studio->crowd.exhibit.model.model->name);
}

void studio_build_scene(Client *client, Rect viewport, Scene *scene)
{
    Studio *studio = &client->studio;
    if (viewer_is_open(&studio->viewer)) {
        viewer_build_scene(&studio->viewer, &client->game.view, viewport, scene);
        return;
    }
    if (game_is_running(&client->game)) {
        game_build_scene(&client->game, viewport, scene);
    } else {
        /* Looking back along X, at models that face their own way, which is their well-lit side. */
        view_frame(&client->game.view, (Placement){.angles = {{0, 180, 0}}}, viewport, scene);
        scene->time = studio->crowd.time;
        scene->clear_particles = true;
    }
    crowd_add_to_scene(&studio->crowd, scene);
}

/* A game goes on beneath. Anything else ends, and its files are read again, so that an artist sees the latest. */
static void clear_the_stage(Client *client)
{
    studio_close(client);
    if (game_is_running(&client->game) && !client_is_attracting(client))
        return;
    client->loop.running = false;
    connection_leave(client);
    assets_collect(client->services.assets);
}

/* With a `count` of 0, it opens the viewer. */
static bool open_model(Client *client, const char *typed, uint32_t count)
{
    char name[NAME_SIZE];
    if (!text_format(name, sizeof name, "progs/%s", typed) || files_find(client->services.files, typed, NULL) ||
        !files_find(client->services.files, name, NULL))
        text_copy(name, sizeof name, typed);

    Error error;
    Studio *studio = &client->studio;
    if (count ? !crowd_open(&studio->crowd, &client->game.media, name, count, &error)
              : !viewer_open(&studio->viewer, &client->game.media, name, &error)) {
        log_error(&client->services.log, "%s", error.text);
        return false;
    }
    if (!game_is_running(&client->game))
        client->game.events.kinds |= CLIENT_ENTERED_LEVEL;
    return true;
}

static void run_view_model(void *owner, const Args *args)
{
    Client *client = owner;
    if (args->count == 1 && !viewer_is_open(&client->studio.viewer)) {
        log_error(&client->services.log, "Usage: viewmodel FILE");
        return;
    }
    clear_the_stage(client);
    if (args->count > 1)
        open_model(client, args->words[1], 0);
}

static void run_crowd(void *owner, const Args *args)
{
    Client *client = owner;
    const int count = text_to_int(args->words[2]);
    if (args->count == 1 ? !client->studio.crowd.count : count < 1 || count > CROWD_LIMIT) {
        log_error(&client->services.log, "Usage: crowd MODEL COUNT [FRAMES], with a count from 1 to %d", CROWD_LIMIT);
        return;
    }
    clear_the_stage(client);
    if (args->count > 1 && open_model(client, args->words[1], (uint32_t)count)) {
        client->studio.timed_frames = (uint32_t)int_max(text_to_int(args->words[3]), 0);
        client->studio.frame = 0;
    }
}

static const CommandSpec commands[] = {
    {"viewmodel", run_view_model, "[FILE]: look at a model or a sprite; with no file, close the viewer",
     COMMAND_NOT_FROM_SERVER, COMPLETE_MODEL},
    {"crowd", run_crowd,
     "[MODEL COUNT [FRAMES]]: fill the view with animated copies, and time so many frames; alone, remove them",
     COMMAND_NOT_FROM_SERVER, COMPLETE_MODEL},
};

bool studio_declare(Client *client)
{
    return viewer_declare(&client->studio.viewer, &client->services) &&
           command_declare(client->services.console, commands, COUNT_OF(commands), client);
}
