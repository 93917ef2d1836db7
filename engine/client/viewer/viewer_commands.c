#include "engine/client/viewer/viewer_commands.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/client/connection.h"

/* A timed crowd first draws a few frames that do not count, while the driver readies its shaders. */
enum { WARM_UP_FRAMES = 3 };

void viewer_commands_close(Client *client)
{
    ViewerCommands *viewer_commands = &client->viewer_commands;
    viewer_free(&viewer_commands->viewer);
    crowd_close(&viewer_commands->crowd);
    stopwatch_free(&viewer_commands->watch);
    viewer_commands->timed_frames = 0;
    client->game.state.caption[0] = '\0';
}

static void time_crowd(ViewerCommands *viewer_commands, const ClientServices *services)
{
    const double now = clock_seconds(&services->clock);
    if (viewer_commands->frame <= WARM_UP_FRAMES)
        stopwatch_start(&viewer_commands->watch, now, viewer_commands->timed_frames);
    else
        stopwatch_lap(&viewer_commands->watch, now);
    if (viewer_commands->frame++ < WARM_UP_FRAMES + viewer_commands->timed_frames)
        return;
    stopwatch_report(&viewer_commands->watch, &services->log);
    viewer_commands->timed_frames = 0;
}

void viewer_commands_advance(Client *client, double seconds)
{
    ViewerCommands *viewer_commands = &client->viewer_commands;
    char *caption = client->game.state.caption;
    if (viewer_is_open(&viewer_commands->viewer)) {
        viewer_advance(&viewer_commands->viewer, seconds);
        viewer_write_caption(&viewer_commands->viewer, caption, CAPTION_SIZE);
        return;
    }
    viewer_commands->crowd.time += seconds;
    if (viewer_commands->timed_frames)
        time_crowd(viewer_commands, &client->services);
    if (!game_is_running(&client->game))
        text_format(caption, CAPTION_SIZE, "%u of %.80s", viewer_commands->crowd.count,
                    viewer_commands->crowd.viewed_model.model.model->name);
}

void viewer_commands_build_scene(Client *client, Rect viewport, Scene *scene)
{
    ViewerCommands *viewer_commands = &client->viewer_commands;
    if (viewer_is_open(&viewer_commands->viewer)) {
        viewer_build_scene(&viewer_commands->viewer, &client->game.view, viewport, scene);
        return;
    }
    const size_t views_before = scene->views.count;
    if (game_is_running(&client->game)) {
        game_build_scene(&client->game, viewport, scene);
    } else {
        /* Looking back along X, at models that face their own way, which is their well-lit side. */
        view_add_to_scene(&client->game.view, (Placement){.angles = {{0, 180, 0}}}, viewport, scene);
        scene->time = viewer_commands->crowd.time;
        scene->clear_particles = true;
    }
    if (scene->views.count > views_before)
        crowd_add_to_scene(&viewer_commands->crowd, scene);
}

/* A running game continues. A demo or an earlier model is closed, and its files are read again, so that an artist sees
 * the latest version. */
static void close_for_viewer(Client *client)
{
    viewer_commands_close(client);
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
    ViewerCommands *viewer_commands = &client->viewer_commands;
    if (count ? !crowd_open(&viewer_commands->crowd, &client->game.media, name, count, &error)
              : !viewer_open(&viewer_commands->viewer, &client->game.media, name, &error)) {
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
    if (args->count == 1 && !viewer_is_open(&client->viewer_commands.viewer)) {
        log_error(&client->services.log, "Usage: viewmodel FILE");
        return;
    }
    close_for_viewer(client);
    if (args->count > 1)
        open_model(client, args->words[1], 0);
}

static void run_crowd(void *owner, const Args *args)
{
    Client *client = owner;
    const int count = text_to_int(args->words[2]);
    if (args->count == 1 ? !client->viewer_commands.crowd.count : count < 1 || count > CROWD_LIMIT) {
        log_error(&client->services.log, "Usage: crowd MODEL COUNT [FRAMES], with a count from 1 to %d", CROWD_LIMIT);
        return;
    }
    close_for_viewer(client);
    if (args->count > 1 && open_model(client, args->words[1], (uint32_t)count)) {
        client->viewer_commands.timed_frames = (uint32_t)int_max(text_to_int(args->words[3]), 0);
        client->viewer_commands.frame = 0;
    }
}

static const CommandSpec commands[] = {
    {"viewmodel", run_view_model, "[FILE]: look at a model or a sprite; with no file, close the viewer",
     COMMAND_NOT_FROM_SERVER, COMPLETE_MODEL},
    {"crowd", run_crowd,
     "[MODEL COUNT [FRAMES]]: fill the view with animated copies, and time so many frames; alone, remove them",
     COMMAND_NOT_FROM_SERVER, COMPLETE_MODEL},
};

bool viewer_commands_declare(Client *client)
{
    return viewer_declare(&client->viewer_commands.viewer, &client->services) &&
           command_declare(client->services.console, commands, COUNT_OF(commands), client);
}
