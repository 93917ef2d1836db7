#include "engine/host/host.h"

#include "engine/assets/glyphs.h"
#include "engine/console/config.h"
#include "engine/console/console.h"
#include "engine/host/commands/about.h"
#include "engine/host/commands/file_completion.h"
#include "engine/host/commands/game_commands.h"
#include "engine/host/commands/import_commands.h"
#include "engine/host/commands/settings_cvars.h"
#include "engine/host/level_preload.h"
#include "engine/host/parts.h"
#include "engine/sound/packed_sample.h"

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

static void end_game(void *user)
{
    Host *host = user;
    saves_before_leaving(&host->saves);
    session_stop(&host->session);
    ui_stop_mod_menu(host->ui);
    sound_commands_reset(host->sound);
}

static void start_game(void *user)
{
    Host *host = user;
    if (host->video.renderer)
        host->video.renderer->set_palette(host->video.renderer, assets_palette(host->assets));
    const HudFlavour flavour = mount_flavour(&host->mount);
    const bool mission_pack = flavour == HUD_HIPNOTIC || flavour == HUD_ROGUE;
    local_players_set_flavour(&host->players, flavour);
    server_set_dialect(host->server, (ServerDialect){mission_pack, &host->mount.localization, server_mods_describe});
}

static void start_menu(void *user)
{
    Host *host = user;
    const Rect area = video_interface_area(&host->video);
    if (!host->setup.dedicated)
        ui_start_mod_menu(host->ui, area.width, area.height);
}

static bool create_core(Host *host, Error *error)
{
    host->files = files_create(host->log);
    host->console = host->files ? console_create(host->files, host->log) : NULL;
    host->assets = host->console ? assets_create(host->files, host->setup.jobs, host->log) : NULL;
    if (!host->assets || !output_declare(&host->output, host->console))
        return error_out_of_memory(error);
    assets_set_sound_decoder(host->assets, packed_sample_load);
    glyphs_locate(host->assets, host->setup.roots.program_folder);
    if (command_line_has(&host->setup.arguments, "-watch")) {
        host->watch = watch_create(&(WatchSetup){host->files, host->assets, &host->session, &host->saves, &host->video,
                                                 &host->output, host->setup.jobs});
        if (!host->watch)
            return error_out_of_memory(error);
    }
    host->mount = (Mount){host->files,
                          host->assets,
                          host->console,
                          &host->setup.arguments,
                          host->setup.roots,
                          host->log,
                          end_game,
                          start_game,
                          host,
                          map_summaries_create(host->setup.jobs)};
    host->mount.start_menu = start_menu;
    if (!host->mount.maps)
        return error_out_of_memory(error);
    if (!mount_find_install(&host->mount, error))
        return false;

    if (host->mount.user_root && command_line_has(&host->setup.arguments, "-condebug"))
        output_open_file(&host->output, host->mount.user_root);
    log_info(&host->log, "%s", host_version());
    command_line_report_unknown(&host->setup.arguments, &host->log);
    Error unread;
    if (host->mount.user_root && !config_load(host->console, host->mount.user_root, &unread))
        log_error(&host->log, "%s", unread.text);
    config_set_arguments(host->console, &host->setup.arguments);
    return true;
}

static bool open_devices(Host *host, Error *error)
{
    const HostSetup *setup = &host->setup;
    if (!video_open(&host->video, setup->display, host->console, &setup->arguments, error))
        return false;
    if (!host->mount.install.folder && (host->video.state.offscreen || setup->dedicated))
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

static bool create_modules(Host *host)
{
    host->server = server_create((ServerServices){host->console, host->files, host->assets, host->log, host->setup.seed,
                                                  host->setup.dedicated, !host->setup.dedicated, host->setup.clock,
                                                  host->setup.jobs});
    host->players.services = (ClientServices){
        .console = host->console,
        .files = host->files,
        .assets = host->assets,
        .renderer = host->video.renderer,
        .mixer = sound_commands_mixer(host->sound),
        .settings = &host->screen.scene,
        .clock = host->setup.clock,
        .log = host->log,
        .localization = &host->mount.localization,
        .play_track = sound_commands_play_track,
        .describe_music = sound_commands_describe_music,
        .music_user = host->sound,
    };
    host->client = client_create(&host->players.services);
    host->hud = hud_create(host->console, host->assets);
    host->ui_sources =
        (UiSources){&host->setup, &host->session, &host->saves, &host->network, &host->mount, host->sound};
    host->library = (AddonCommands){&host->mount, &host->session, &host->video};
    if (!addon_commands_start(&host->library, &host->setup))
        return false;
    host->ui = ui_create(&(UiSetup){
        .addons = host->library.addons,
        .console = host->console,
        .assets = host->assets,
        .files = host->files,
        .maps = host->mount.maps,
        .user_folder = host->mount.user_root,
        .home_folder = host->setup.roots.home,
        .version = host_version(),
        .clock = host->setup.clock,
        .services = ui_services_of(&host->ui_sources),
    });
    return host->server && host->client && host->hud && hud_attach(host->hud, host->client) && host->ui;
}

/* Tells each part of the others that it uses. */
static void join_parts(Host *host)
{
    const HostSetup *setup = &host->setup;
    Console *console = host->console;
    host->identity = (Identity){&host->mount.user_root, host->log};
    host->demo_controls = (DemoControls){console, host->client, host->ui, &host->video, &host->timestep, &host->film};
    host->controllers = (Controllers){console, setup->controller};
    host->players = (LocalPlayers){host->players.services, host->server, &host->identity, &host->controllers};
    host->input =
        (PlayerInput){console, &host->session, host->ui, &host->video, &host->demo_controls, &host->controllers};
    host->screen = (Screen){
        .console = console,
        .files = host->files,
        .assets = host->assets,
        .server = host->server,
        .client = host->client,
        .players = &host->players,
        .ui = host->ui,
        .video = &host->video,
        .timestep = &host->timestep,
        .demo_controls = &host->demo_controls,
        .watch = host->watch,
        .notice = host->rewind.notice,
        .clock = setup->clock,
    };
    host->session = (Session){
        .console = console,
        .server = host->server,
        .client = host->client,
        .players = &host->players,
        .ui = host->ui,
        .screen = &host->screen,
        .timestep = &host->timestep,
        .identity = &host->identity,
        .clock = setup->clock,
        .log = host->log,
        .dedicated = setup->dedicated,
    };
    host->film = (Film){&host->session, host->files, host->sound, host->video.renderer, setup->processes, setup->jobs};
    host->saves = (Saves){&host->session, &host->mount, host->files, host->sound, setup->jobs};
    host->rewind = (Rewind){&host->session, &host->saves};
    host->levels = (LevelCommands){&host->session, &host->saves, &host->mount, setup->seed};
    host->dedicated = (Dedicated){console, host->server};
    host->arrival = (Arrival){&host->session, &host->mount, host->library.addons, &host->network.join,
                              &host->video.state.offscreen};
}

static void run_quit(void *owner, const Args *args)
{
    Host *host = owner;
    /* A key can be hit by mistake, so it asks first. */
    if (args->key)
        console_insert(host->console, SOURCE_PLAYER, "menu_quit");
    else if (rcon_is_busy(&host->network.rcon))
        console_insert(host->console, args->source, "wait; quit");
    else
        host->running = false;
    console_yield(host->console);
}

static bool declare_commands(Host *host)
{
    static const CommandSpec commands[] = {
        {"quit", run_quit, "Leave the program; from a key, ask first", COMMAND_NOT_FROM_SERVER},
    };
    Console *console = host->console;
    file_completion_provide(&host->mount);
    return command_declare(console, commands, COUNT_OF(commands), host) &&
           about_declare(console, &host->setup.arguments) && screen_start(&host->screen, host->setup.jobs) &&
           asset_cvars_declare(console, assets_settings(host->assets)) && timestep_declare(&host->timestep, console) &&
           local_players_start(&host->players, host->client, host->hud) && controllers_declare(&host->controllers) &&
           demo_controls_declare(&host->demo_controls) && game_commands_declare(&host->mount) &&
           import_commands_declare(&host->mount) && level_commands_declare(&host->levels) &&
           saves_declare(&host->saves) && rewind_declare(&host->rewind) && film_declare(&host->film) &&
           arrival_start(&host->arrival) && (!host->setup.dedicated || dedicated_declare(&host->dedicated));
}

static bool open_devices_while_preloading(Host *host, Error *error)
{
    const Jobs *jobs = &host->setup.jobs;
    LevelPreload preload = {host->files, host->assets, &host->setup.arguments};
    if (host->mount.has_game && host->setup.display.open && jobs->start)
        jobs_start(jobs, level_preload_run, &preload);
    const bool opened = open_devices(host, error);
    jobs_finish(jobs, true);
    return opened;
}

/* A command line with +commands is a script, which a question would stop. */
static void open_named_files(Host *host)
{
    const char *paths[MAX_NAMED_FILES];
    const size_t count = command_line_files(&host->setup.arguments, paths, COUNT_OF(paths));
    Writer script = {0};
    command_line_commands(&host->setup.arguments, &script);
    const bool may_ask = count == 1 && !script.size && !host->setup.dedicated && !host->video.state.offscreen;
    writer_free(&script);
    for (size_t i = 0; i < count; i++)
        (may_ask ? game_commands_open_file_and_ask : game_commands_open_file)(&host->mount, paths[i]);
}

static bool add_players(Host *host, Error *error)
{
    const CommandLine *arguments = &host->setup.arguments;
    if (!command_line_has(arguments, "-players"))
        return true;
    const int count = command_line_int(arguments, "-players", 0);
    if (host->setup.dedicated)
        return error_set(error, ERROR_UNSUPPORTED, "-players: a dedicated server has no players of its own");
    if (count < 1 || count > MAX_LOCAL_PLAYERS)
        return error_set(error, ERROR_FORMAT, "-players needs a number from 1 to %d", MAX_LOCAL_PLAYERS);
    local_players_set_count(&host->players, count);
    return true;
}

static bool start(Host *host, Error *error)
{
    if (!create_core(host, error) || !mount_first_game(&host->mount, error) ||
        !open_devices_while_preloading(host, error))
        return false;
    if (!create_modules(host))
        return error_out_of_memory(error);
    join_parts(host);
    if (!declare_commands(host))
        return error_out_of_memory(error);
    if (!network_start(&host->network, &host->setup, &host->session, &host->mount, &host->output, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(cvar_flags); i++) {
        const char *value = command_line_value(&host->setup.arguments, cvar_flags[i].flag);
        if (value)
            cvar_set(host->console, cvar_find(host->console, cvar_flags[i].cvar), value);
    }
    if (!add_players(host, error))
        return false;
    host->owes_import = import_commands_is_first_start(&host->mount);
    output_set_ui(&host->output, host->ui);
    mount_start_game(&host->mount);
    open_named_files(host);
    timestep_skip_to(&host->timestep, clock_seconds(&host->setup.clock));
    return true;
}

static void free_parts(Host *host)
{
    watch_destroy(host->watch);
    saves_finish_writing(&host->saves, true);
    output_set_ui(&host->output, NULL);
    if (host->ui)
        ui_destroy(host->ui);
    addon_commands_free(&host->library);
    screen_free(&host->screen);
    local_players_free(&host->players);
    if (host->hud)
        hud_destroy(host->hud);
    if (host->client)
        client_destroy(host->client);
    if (host->server)
        server_destroy(host->server);
    network_free(&host->network);
    arrival_free(&host->arrival);
    identity_free(&host->identity);
    if (host->sound)
        sound_commands_destroy(host->sound);
    if (host->assets)
        assets_destroy(host->assets);
    if (host->console)
        console_destroy(host->console);
    if (host->files)
        files_destroy(host->files);
    output_close(&host->output);
    mount_free(&host->mount);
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
    screenshot_finish(&host->screen.screenshots);
    film_cancel(&host->film);
    ui_stop_mod_menu(host->ui);
    saves_before_quit(&host->saves);
    session_stop(&host->session);
    Error error;
    if (!host->setup.dedicated && !host->setup.keeps_no_settings && !config_save(host->console, &error))
        log_error(&host->log, "%s", error.text);
    free_parts(host);
}

void host_input(Host *host, const InputEvent *event)
{
    if (event->kind == INPUT_CLOSE) {
        host->running = false;
    } else if (event->kind == INPUT_DROP) {
        host->owes_menu = true;
        host->errors_seen = host->output.errors;
        /* An open page lists what the old game had. */
        if (game_commands_open_file_and_ask(&host->mount, event->text) && ui_focus(host->ui) == FOCUS_MENU)
            console_run(host->console, SOURCE_PLAYER, "menu_main");
    } else {
        player_input_handle(&host->input, event);
    }
}

void host_type_line(Host *host, const char *line)
{
    console_queue(host->console, SOURCE_PLAYER, line);
}

bool host_failed(const Host *host)
{
    return host->failed;
}

bool host_running(const Host *host)
{
    return host->running;
}
