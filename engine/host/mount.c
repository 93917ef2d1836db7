#include "engine/host/mount.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/catalog/downloads/import.h"
#include "engine/client/client.h"
#include "engine/console/config.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/files/sweep.h"
#include "engine/host/parts.h"
#include "engine/host/session.h"
#include "engine/hud/hud.h"
#include "engine/server/server.h"

#define SAMPLE_GAME "sample"

enum { MAX_MODS = 32 };

/* Each is a flag and a game folder, and either one switches on the pack's status bar and protocol. */
static const struct {
    const char *flag;
    HudFlavour flavour;
} mission_packs[] = {{"-rogue", HUD_ROGUE}, {"-hipnotic", HUD_HIPNOTIC}, {"-quoth", HUD_HIPNOTIC}};

static void load_language(Host *host)
{
    Error error;
    if (!localization_load(&host->localization, host->files, host->language, &error))
        log_warning(&host->log, "%s", error.text);
}

static void language_changed(void *owner, const Cvar *cvar)
{
    load_language(owner);
}

static const CvarSpec cvars[] = {
    {"language", "english", "Language of the re-release's text", CVAR_FIELD(Host, language), .flags = CVAR_SAVED,
     .changed = language_changed},
    {"registered", "0", "Whether the game is the full one, not the shareware episode", .flags = CVAR_READ_ONLY},
};

/* Then the player's files lie beside the game, and only the note of where that is lies beside the program. */
static bool is_portable(const Host *host)
{
    return command_line_has(&host->setup.arguments, "-nohome") &&
           !command_line_value(&host->setup.arguments, "-userdir");
}

/* The sample is a base game with a folder name of its own, which keeps its saves apart from Quake's. */
static bool find_sample(Host *host)
{
    static const char *const places[] = {".", "../share/sconce"};
    const char *program_folder = host->setup.roots.program_folder;
    for (size_t i = 0; program_folder && i < COUNT_OF(places); i++) {
        char folder[PATH_SIZE];
        Error absent;
        if (path_join(folder, sizeof folder, program_folder, places[i]) &&
            installs_inspect(folder, SAMPLE_GAME, &host->arena, &host->install, &absent))
            return true;
    }
    return false;
}

static bool choose_install(Host *host, const SearchRoots *roots, Error *error)
{
    const CommandLine *arguments = &host->setup.arguments;
    if (command_line_has(arguments, "-sample"))
        return find_sample(host) || error_set(error, ERROR_MISSING,
                                              "the sample game is missing: there is no " SAMPLE_GAME
                                              "/pak0.pak beside the program, or in ../share/sconce from there");

    const char *folder = command_line_value(arguments, "-basedir");
    const char *base_game = command_line_value(arguments, "-basegame");
    Installs found = {0};
    if (!folder)
        installs_find(roots, &host->arena, &found);
    if (found.count)
        host->install = found.items[0];
    if (base_game && !folder)
        folder = found.count ? host->install.folder : ".";
    if (folder)
        return installs_inspect(folder, base_game, &host->arena, &host->install, error);
    if (!found.count && find_sample(host))
        log_info(&host->log, "Found no Quake data, so this is the sample game. To play Quake, choose Locate Quake in "
                             "the menu, or name the folder that holds id1 with -basedir.");
    return true;
}

bool mount_is_sample(const Host *host)
{
    return host->has_game && text_equal(host->install.base_game, SAMPLE_GAME);
}

bool mount_find_install(Host *host, Error *error)
{
    const CommandLine *arguments = &host->setup.arguments;
    SearchRoots *roots = &host->setup.roots;
    if (command_line_value(arguments, "-userdir"))
        roots->user_root = command_line_value(arguments, "-userdir");
    else if (is_portable(host))
        roots->user_root = roots->program_folder;
    if (!choose_install(host, roots, error))
        return false;

    host->user_root = is_portable(host) && host->install.folder ? host->install.folder : roots->user_root;
    return cvar_declare(host->console, cvars, COUNT_OF(cvars), host) || error_out_of_memory(error);
}

static HudFlavour mounted_flavour(const Host *host)
{
    const SearchPath *path = files_search_path(host->files);
    for (size_t game = path->game_count; game-- > 0;) {
        if (text_equal_fold(path->games[game], "mg3"))
            return HUD_DAWN;
        for (size_t pack = 0; pack < COUNT_OF(mission_packs); pack++)
            if (text_equal_fold(path->games[game], mission_packs[pack].flag + 1))
                return mission_packs[pack].flavour;
    }
    return HUD_QUAKE;
}

void mount_start_game(Host *host)
{
    if (host->video.renderer)
        host->video.renderer->set_palette(host->video.renderer, assets_palette(host->assets));
    load_language(host);
    const HudFlavour flavour = mounted_flavour(host);
    hud_set_flavour(host->hud, flavour);
    const bool mission_pack = flavour == HUD_HIPNOTIC || flavour == HUD_ROGUE;
    client_set_mission_pack(host->client, mission_pack);
    server_set_dialect(host->server, (ServerDialect){mission_pack, &host->localization});
    cvar_set_number(host->console, cvar_find(host->console, "registered"),
                    files_find(host->files, "gfx/pop.lmp", NULL));
    config_start_game(host->console);
}

static bool mount_files(Host *host, const Install *install, const char *const *mods, size_t count, Error *error)
{
    Arena scratch = {0};
    SearchPath path;
    /* A game that is running is given up only for one that has mounted on trial. */
    Files *trial = host->has_game ? files_create((Log){0}) : host->files;
    bool mounted = (trial && installs_search_path(install, mods, count, host->user_root, &scratch, &path)) ||
                   error_out_of_memory(error);
    mounted = mounted && files_mount(trial, &path, error) &&
              assets_read_colours(trial, &(Log){0}, &scratch, &(Bytes){0}, error);
    if (trial && trial != host->files) {
        files_destroy(trial);
        if (mounted) {
            save_commands_before_leaving(host->saves);
            session_stop(host);
            sound_commands_reset(host->sound);
        }
        mounted = mounted && files_mount(host->files, &path, error);
    }
    arena_free(&scratch);
    if (!mounted || !assets_reset(host->assets, error))
        return error_in(error, "%s", install->folder);

    sweep_unfinished_files(host->files);
    import_sweep(host->files);
    host->install = *install;
    host->has_game = true;
    host->index_is_fresh = true;
    return true;
}

static bool mount(Host *host, const Install *install, const char *const *mods, size_t count, Error *error)
{
    if (!mount_files(host, install, mods, count, error))
        return false;
    mount_start_game(host);
    return true;
}

bool mount_mods(Host *host, const char *const *mods, size_t count, Error *error)
{
    if (!host->has_game)
        return error_set(error, ERROR_MISSING, "there is no game to put a mod on");
    return mount(host, &host->install, mods, count, error);
}

bool mount_first_game(Host *host, Error *error)
{
    if (!host->install.folder)
        return true;
    const char *mods[COUNT_OF(mission_packs) + MAX_MODS];
    size_t count = 0;
    for (size_t pack = 0; pack < COUNT_OF(mission_packs); pack++)
        if (command_line_has(&host->setup.arguments, mission_packs[pack].flag))
            mods[count++] = mission_packs[pack].flag + 1;
    count += command_line_values(&host->setup.arguments, "-game", mods + count, MAX_MODS);
    return mount_files(host, &host->install, mods, count, error);
}

bool mount_folder(Host *host, const char *folder, Error *error)
{
    Install install;
    if (!installs_inspect(folder, NULL, &host->arena, &install, error))
        return false;
    /* Only a store knows where the re-release's add-ons and saves are. */
    Installs found;
    installs_find(&host->setup.roots, &host->arena, &found);
    for (size_t i = 0; i < found.count; i++)
        if (disk_same(found.items[i].folder, install.folder))
            install.addons = found.items[i].addons;

    const char *const root_before = host->user_root, *const note_folder = host->setup.roots.user_root;
    if (is_portable(host))
        host->user_root = install.folder;
    if (!mount(host, &install, NULL, 0, error)) {
        host->user_root = root_before;
        return false;
    }
    Error slip;
    if ((is_portable(host) && !config_load(host->console, host->user_root, &slip)) ||
        (note_folder && !installs_remember(&install, note_folder, &slip)))
        log_warning(&host->log, "%s", slip.text);
    return true;
}
