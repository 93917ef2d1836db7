#include "engine/host/mount.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/catalog/downloads/import.h"
#include "engine/console/config.h"
#include "engine/console/cvar.h"
#include "engine/files/cleanup.h"
#include "engine/files/disk.h"

#include <string.h>

#define SAMPLE_GAME "sample"

enum { MAX_MODS = 32 };

/* Each is a flag and a game folder, and either one switches on the pack's status bar and protocol. */
static const struct {
    const char *flag;
    HudFlavour flavour;
} mission_packs[] = {{"-rogue", HUD_ROGUE}, {"-hipnotic", HUD_HIPNOTIC}, {"-quoth", HUD_HIPNOTIC}};

static void load_language(Mount *mount)
{
    Error error;
    files_set_language(mount->files, mount->language);
    if (!localization_load(&mount->localization, mount->files, mount->language, &error))
        log_warning(&mount->log, "%s", error.text);
}

static void language_changed(void *owner, const Cvar *cvar)
{
    load_language(owner);
}

static const CvarSpec cvars[] = {
    {"language", "english", "Language of the re-release's text", CVAR_FIELD(Mount, language), .flags = CVAR_SAVED,
     .changed = language_changed},
    {"registered", "0", "Whether the game is the full one, not the shareware episode", .flags = CVAR_READ_ONLY},
};

/* Then the player's files lie beside the game, and only the note of where that is lies beside the program. */
static bool is_portable(const Mount *mount)
{
    return command_line_has(mount->arguments, "-nohome") && !command_line_value(mount->arguments, "-userdir");
}

/* The sample is a base game with a folder name of its own, which keeps its saves apart from Quake's. */
static bool find_sample(Mount *mount)
{
    static const char *const places[] = {".", "../share/sconce"};
    const char *program_folder = mount->roots.program_folder;
    for (size_t i = 0; program_folder && i < COUNT_OF(places); i++) {
        char folder[PATH_SIZE];
        Error absent;
        if (path_join(folder, sizeof folder, program_folder, places[i]) &&
            installs_inspect(folder, SAMPLE_GAME, &mount->arena, &mount->install, &absent))
            return true;
    }
    return false;
}

static bool choose_install(Mount *mount, const SearchRoots *roots, Error *error)
{
    const CommandLine *arguments = mount->arguments;
    if (command_line_has(arguments, "-sample"))
        return find_sample(mount) || error_set(error, ERROR_MISSING,
                                               "the sample game is missing: there is no " SAMPLE_GAME
                                               "/pak0.pak beside the program, or in ../share/sconce from there");

    const char *folder = command_line_value(arguments, "-basedir");
    const char *base_game = command_line_value(arguments, "-basegame");
    Installs found = {0};
    if (!folder)
        installs_find(roots, mount->log, &mount->arena, &found);
    if (found.count)
        mount->install = found.items[0];
    if (base_game && !folder)
        folder = found.count ? mount->install.folder : ".";
    if (folder)
        return installs_inspect(folder, base_game, &mount->arena, &mount->install, error);
    mount->found_no_game = !found.count && find_sample(mount);
    if (mount->found_no_game)
        log_info(&mount->log, "Found no Quake data, so this is the sample game. To play Quake, choose Locate Quake in "
                              "the menu, or name the folder that holds id1 with -basedir.");
    return true;
}

bool mount_is_sample(const Mount *mount)
{
    return mount->has_game && text_equal(mount->install.base_game, SAMPLE_GAME);
}

bool mount_find_install(Mount *mount, Error *error)
{
    const CommandLine *arguments = mount->arguments;
    SearchRoots *roots = &mount->roots;
    if (command_line_value(arguments, "-userdir"))
        roots->user_root = command_line_value(arguments, "-userdir");
    else if (is_portable(mount))
        roots->user_root = roots->program_folder;
    if (!choose_install(mount, roots, error))
        return false;

    mount->user_root = is_portable(mount) && mount->install.folder ? mount->install.folder : roots->user_root;
    return cvar_declare(mount->console, cvars, COUNT_OF(cvars), mount) || error_out_of_memory(error);
}

/* The library installs a second version of a mod under such a name as "quoth_2_1". */
static bool is_version_of(const char *folder, const char *mod)
{
    const char *version = folder + (text_starts_fold(folder, mod) ? strlen(mod) : 0);
    return version != folder && (!*version || (*version == '_' && !version[strspn(version, "_0123456789")]));
}

HudFlavour mount_flavour(const Mount *mount)
{
    const SearchPath *path = files_search_path(mount->files);
    for (size_t game = path->game_count; game-- > 0;) {
        if (text_equal_fold(path->games[game], "mg3"))
            return HUD_DAWN;
        for (size_t pack = 0; pack < COUNT_OF(mission_packs); pack++)
            if (is_version_of(path->games[game], mission_packs[pack].flag + 1))
                return mission_packs[pack].flavour;
    }
    return HUD_QUAKE;
}

static bool mount_files(Mount *mount, const Install *install, const char *const *mods, size_t count, Error *error)
{
    Arena scratch = {0};
    SearchPath path;
    /* A game that is running is given up only for one that has mounted on trial. */
    Files *trial = mount->has_game ? files_create((Log){0}) : mount->files;
    bool mounted = (trial && installs_search_path(install, mods, count, mount->user_root, &scratch, &path)) ||
                   error_out_of_memory(error);
    mounted = mounted && files_mount(trial, &path, error) &&
              assets_read_colours(trial, &(Log){0}, &scratch, &(Bytes){0}, error);
    if (trial && trial != mount->files) {
        files_destroy(trial);
        if (mounted)
            mount->end_game(mount->user);
        mounted = mounted && files_mount(mount->files, &path, error);
    }
    arena_free(&scratch);
    if (!mounted || !assets_reset(mount->assets, error))
        return error_in(error, "%s", install->folder);

    cleanup_temporary_files(mount->files);
    import_remove_abandoned(mount->files);
    mount->install = *install;
    mount->has_game = true;
    mount->index_is_fresh = true;
    return true;
}

void mount_start_game(Mount *mount)
{
    load_language(mount);
    mount->start_game(mount->user);
    cvar_set_number(mount->console, cvar_find(mount->console, "registered"),
                    files_find(mount->files, "gfx/pop.lmp", NULL));
    config_start_game(mount->console);
    if (mount->start_menu)
        mount->start_menu(mount->user);
}

static bool switch_game(Mount *mount, const Install *install, const char *const *mods, size_t count, Error *error)
{
    if (!mount_files(mount, install, mods, count, error))
        return false;
    mount_start_game(mount);
    return true;
}

bool mount_mods(Mount *mount, const char *const *mods, size_t count, Error *error)
{
    if (!mount->has_game)
        return error_set(error, ERROR_MISSING, "there is no game to put a mod on");
    return switch_game(mount, &mount->install, mods, count, error);
}

bool mount_first_game(Mount *mount, Error *error)
{
    if (!mount->install.folder)
        return true;
    const char *mods[COUNT_OF(mission_packs) + MAX_MODS];
    size_t count = 0;
    for (size_t pack = 0; pack < COUNT_OF(mission_packs); pack++)
        if (command_line_has(mount->arguments, mission_packs[pack].flag))
            mods[count++] = mission_packs[pack].flag + 1;
    count += command_line_values(mount->arguments, "-game", mods + count, MAX_MODS);
    return mount_files(mount, &mount->install, mods, count, error);
}

bool mount_folder(Mount *mount, const char *folder, Error *error)
{
    Install install;
    if (!installs_inspect(folder, NULL, &mount->arena, &install, error))
        return false;
    /* Only a store knows where the re-release's add-ons and saves are. */
    Installs found;
    installs_find(&mount->roots, mount->log, &mount->arena, &found);
    for (size_t i = 0; i < found.count; i++)
        if (disk_same(found.items[i].folder, install.folder))
            install.addons = found.items[i].addons;

    const char *const root_before = mount->user_root, *const note_folder = mount->roots.user_root;
    if (is_portable(mount))
        mount->user_root = install.folder;
    if (!switch_game(mount, &install, NULL, 0, error)) {
        mount->user_root = root_before;
        return false;
    }
    mount->found_no_game = false;
    Error not_stored;
    if ((is_portable(mount) && !config_load(mount->console, mount->user_root, &not_stored)) ||
        (note_folder && !installs_remember(&install, note_folder, &not_stored)))
        log_warning(&mount->log, "%s", not_stored.text);
    return true;
}

void mount_free(Mount *mount)
{
    map_summaries_destroy(mount->maps);
    localization_free(&mount->localization);
    arena_free(&mount->arena);
}
