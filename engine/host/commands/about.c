#include "engine/host/commands/about.h"

#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/host/parts.h"
#include "engine/ui/console/history.h"

enum { TURN_FRAMES = 128 };

static void run_version(void *owner, const Args *args)
{
    const Host *host = owner;
    log_info(&host->log, "%s", host_version());
}

/* Reading a frame back waits until the GPU has drawn it. */
static void run_timerefresh(void *owner, const Args *args)
{
    Host *host = owner;
    Renderer *renderer = host->video.renderer;
    Scene *scene = &host->scene;
    scene_begin(scene, host->video.state.pixel_width, host->video.state.pixel_height);
    client_build_scene(host->client, scene->view.viewport, scene);
    Arena arena = {0};
    uint8_t *pixels = arena_alloc(&arena, (size_t)scene->width * (size_t)scene->height, 4);
    if (!renderer || !scene->has_view || !pixels) {
        log_error(&host->log, "timerefresh needs a level in view");
    } else {
        const double began = clock_seconds(&host->setup.clock);
        for (int frame = 0; frame < TURN_FRAMES; frame++) {
            scene->view.angles.v[YAW] = 360.0f * (float)frame / TURN_FRAMES;
            renderer->draw(renderer, scene);
            scene->bursts.count = 0;
        }
        renderer->read_frame(renderer, pixels);
        const double seconds = clock_seconds(&host->setup.clock) - began;
        log_info(&host->log, "%f seconds (%f fps)", seconds, TURN_FRAMES / seconds);
    }
    arena_free(&arena);
}

static const CommandSpec commands[] = {
    {"version", run_version, "Show the program's version"},
    {"timerefresh", run_timerefresh, "Time one turn on the spot, in 128 frames", COMMAND_NOT_FROM_SERVER},
};

static const CvarSpec cvars[] = {
    {"cmdline", "", "The arguments that the program was started with, but for a password", .flags = CVAR_READ_ONLY},
    {"r_norefresh", "0", "Draw the status bar and the console, but no view", CVAR_FIELD(Host, skip_view)},
};

/* Game code can read them, so a command that names the password is left out. */
static void write_arguments(const CommandLine *arguments, Writer *out)
{
    size_t secret_at = SIZE_MAX;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->words[i];
        if (text_find_fold(word, HISTORY_SECRET))
            secret_at = i;
        else if (secret_at != SIZE_MAX && i > secret_at + 1 && (*word == '+' || *word == '-'))
            secret_at = SIZE_MAX;
        if (secret_at == SIZE_MAX)
            writer_format(out, "%s%s", out->size ? " " : "", word);
    }
}

bool diagnostics_declare(Host *host)
{
    if (!cvar_declare(host->console, cvars, COUNT_OF(cvars), host))
        return false;
    Writer line = {0};
    write_arguments(&host->setup.arguments, &line);
    cvar_set(host->console, cvar_find(host->console, "cmdline"), writer_as_text(&line));
    writer_free(&line);
    return command_declare(host->console, commands, COUNT_OF(commands), host);
}
