#include "engine/host/host.h"

#include "engine/assets/assets.h"
#include "engine/client/client.h"
#include "engine/console/config.h"
#include "engine/console/cvar.h"
#include "engine/host/commands/asset_cvars.h"
#include "engine/host/commands/about.h"
#include "engine/host/commands/game_commands.h"
#include "engine/host/commands/model_cvars.h"
#include "engine/host/commands/settings_cvars.h"
#include "engine/host/level_preload.h"
#include "engine/host/mount.h"
#include "engine/host/parts.h"
#include "engine/host/session.h"
#include "engine/host/ui_services.h"
#include "engine/hud/hud.h"
#include "engine/server/server.h"

#include <sodium.h>
#include <stdlib.h>

enum { MAX_NAMED_FILES = 16 };

/* Flags that are another way to set a cvar for one run. */
static const struct {
    const char *flag, *cvar;
} cvar_flags[] = {{"-particles", "cl_maxparticles"}, {"-protocol", "sv_protocol"}, {"-fsaa", "vid_fsaa"}};

const char *host_version(void)
{
    return "Sconce " SCONCE_VERSION;
}

static bool create_core(Host *host, Error *error)
{
    host->files = files_create(host->log);
    host->console = host->files ? console_create(host->files, host->log) : NULL;
    host->assets = host->console ? assets_create(host->files, host->setup.jobs, host->log) : NULL;
    if (!host->assets || !output_declare(&host->output, host->console))
        return error_out_of_memory(error);
    if (command_line_has(&host->setup.arguments, "-watch")) {
        host->watch = watch_create(host);
        if (!host->watch)
            return error_out_of_memory(error);
    }
    if (!mount_find_install(host, error))
        return false;

    if (host->user_root && command_line_has(&host->setup.arguments, "-condebug"))
        output_open_file(&host->output, host->user_root);
    log_info(&host->log, "%s", host_version());
    Error unread;
    if (host->user_root && !config_load(host->console, host->user_root, &unread))
        log_error(&host->log, "%s", unread.text);
    config_set_arguments(host->console, &host->setup.arguments);
    return true;
}

static bool open_devices(Host *host, Error *error)
{
    const HostSetup *setup = &host->setup;
    if (!video_open(&host->video, setup->display, host->console, &setup->arguments, error))
        return false;
    if (!host->install.folder && (host->video.state.offscreen || setup->dedicated))
        return error_set(error, ERROR_MISSING, "found no Quake data: name the folder that holds id1 with -basedir");
    if (setup->controller.open && !command_line_has(&setup->arguments, "-nojoy"))
        setup->controller.open(setup->controller.user, host->log);
    host->sound = sound_commands_create(&(SoundSetup){
        .console = host->console,
        .files = host->files,
        .assets = host->assets,
        .speaker = command_line_has(&setup->arguments, "-nosound") ? (Speaker){0} : setup->speaker,
        .rate = command_line_int(&setup->arguments, "-mixspeed", 0),
        .log = host->log,
    });
    return host->sound || error_out_of_memory(error);
}

static bool declare_settings(Host *host)
{
    host->scene.settings = &host->render_settings;
    host->scene.model_settings = &host->model_settings;
    host->screenshots = (Screenshots){host->console, host->files, host->video.renderer, host->setup.jobs};
    return render_cvars_declare(host->console, &host->render_settings) &&
           model_cvars_declare(host->console, &host->model_settings) && screenshot_declare(&host->screenshots) &&
           timestep_declare(&host->timestep, host->console) && pad_declare(&host->pad, host->console) &&
           asset_cvars_declare(host->console, assets_settings(host->assets)) && session_declare(host) &&
           game_commands_declare(host) && demo_controls_declare(host) && diagnostics_declare(host);
}

static bool create_game(Host *host)
{
    host->server = server_create((ServerServices){host->console, host->files, host->assets, host->log, host->setup.seed,
                                                  host->setup.dedicated, !host->setup.dedicated});
    host->client = client_create(&(ClientServices){
        .console = host->console,
        .files = host->files,
        .assets = host->assets,
        .renderer = host->video.renderer,
        .mixer = sound_commands_mixer(host->sound),
        .settings = &host->scene,
        .clock = host->setup.clock,
        .log = host->log,
        .localization = &host->localization,
        .play_track = sound_commands_play_track,
        .describe_music = sound_commands_describe_music,
        .music_user = host->sound,
    });
    host->hud = hud_create(host->console, host->assets);
    host->ui = ui_create(&(UiSetup){
        .console = host->console,
        .assets = host->assets,
        .files = host->files,
        .user_folder = host->user_root,
        .home_folder = host->setup.roots.home,
        .version = host_version(),
        .services = ui_services_of(host),
    });
    host->saves = host->server && host->client ? save_commands_create(host) : NULL;
    return host->saves && host->hud && host->ui &&
           debug_view_init(&host->debug_view, host->console, host->files, host->server);
}

static bool start(Host *host, Error *error)
{
    if (!create_core(host, error) || !mount_first_game(host, error))
        return false;
    level_preload_begin(host);
    const bool opened = open_devices(host, error);
    level_preload_finish(host);
    if (!opened)
        return false;
    if (!declare_settings(host) || !create_game(host) || (host->setup.dedicated && !dedicated_declare(host)))
        return error_out_of_memory(error);
    if (!network_start(host, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(cvar_flags); i++) {
        const char *value = command_line_value(&host->setup.arguments, cvar_flags[i].flag);
        if (value)
            cvar_set(host->console, cvar_find(host->console, cvar_flags[i].cvar), value);
    }
    mount_start_game(host);
    output_set_ui(&host->output, host->ui);
    const char *paths[MAX_NAMED_FILES];
    const size_t count = command_line_files(&host->setup.arguments, paths, COUNT_OF(paths));
    for (size_t i = 0; i < count; i++)
        game_commands_open_file(host, paths[i]);
    timestep_skip_to(&host->timestep, clock_seconds(&host->setup.clock));
    return true;
}

static void free_parts(Host *host)
{
    watch_destroy(host->watch);
    if (host->saves)
        save_commands_destroy(host->saves);
    output_set_ui(&host->output, NULL);
    if (host->ui)
        ui_destroy(host->ui);
    debug_view_free(&host->debug_view);
    if (host->hud)
        hud_destroy(host->hud);
    if (host->client)
        client_destroy(host->client);
    if (host->server)
        server_destroy(host->server);
    network_free(&host->network);
    if (host->sound)
        sound_commands_destroy(host->sound);
    if (host->assets)
        assets_destroy(host->assets);
    if (host->console)
        console_destroy(host->console);
    if (host->files)
        files_destroy(host->files);
    localization_free(&host->localization);
    scene_free(&host->scene);
    output_close(&host->output);
    arena_free(&host->arena);
    free(host);
}

Host *host_create(const HostSetup *setup, Error *error)
{
    if (sodium_init() < 0) {
        error_write(error, ERROR_SYSTEM, "libsodium cannot start");
        return NULL;
    }
    Host *host = calloc(1, sizeof *host);
    if (!host) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    host->setup = *setup;
    host->running = host->owes_menu = true;
    host->output.terminal = setup->terminal;
    host->log = output_log(&host->output);
    if (start(host, error))
        return host;
    free_parts(host);
    return NULL;
}

void host_destroy(Host *host)
{
    screenshot_finish(&host->screenshots);
    save_commands_before_quit(host->saves);
    session_stop(host);
    Error error;
    if (!host->setup.dedicated && !config_save(host->console, &error))
        log_error(&host->log, "%s", error.text);
    free_parts(host);
}

bool host_running(const Host *host)
{
    return host->running;
}
