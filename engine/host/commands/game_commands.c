#include "engine/host/commands/game_commands.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/downloads/import.h"
#include "engine/catalog/mods/map_fit.h"
#include "engine/console/console.h"
#include "engine/files/disk.h"

static void refresh_files(Mount *mount)
{
    Error error;
    if (!files_refresh(mount->files, &error))
        log_warning(&mount->log, "%s", error.text);
}

static void print_game(const Mount *mount)
{
    const SearchPath *path = files_search_path(mount->files);
    char names[COMMAND_LINE_SIZE] = "";
    for (size_t i = path->game_count > 1; i < path->game_count; i++) {
        text_append(names, sizeof names, *names ? " " : "");
        text_append(names, sizeof names, path->games[i]);
    }
    log_info(&mount->log, "\"game\" is \"%s\"", names);
}

/* The list of mods has only those at the top, and not such as addons/NAME. */
static bool is_game_folder(const Mount *mount, const char *name)
{
    const SearchPath *path = files_search_path(mount->files);
    char folder[PATH_SIZE];
    for (size_t i = 0; i < path->root_count + (path->user_root != NULL) && files_name_is_safe(name); i++)
        if (disk_resolve(folder, i < path->root_count ? path->roots[i] : path->user_root, name))
            return true;
    return false;
}

/* In "game mymod -quoth", the flag names a game that goes underneath. */
static bool gather_mods(Mount *mount, const Catalog *installed, const Args *args, const char **mods, Error *error)
{
    for (int underneath = 1; underneath >= 0; underneath--) {
        for (size_t i = 1; i < args->count; i++) {
            if ((args->words[i][0] == '-') != underneath)
                continue;
            const char *name = args->words[i] + underneath;
            const char *folder = installs_game_name(&mount->install, name, &mount->arena);
            const CatalogEntry *mod = folder ? catalog_find(installed, folder) : NULL;
            if (!mod && folder && strchr(folder, '/') && is_game_folder(mount, folder)) {
                *mods++ = folder;
                continue;
            }
            if (!mod)
                return error_set(error, ERROR_MISSING, "%s: no such mod is installed; \"mods\" lists them", name);
            *mods++ = mod->name;
        }
    }
    return true;
}

static void run_game(void *owner, const Args *args)
{
    Mount *mount = owner;
    Catalog installed = {0};
    const char *mods[COMMAND_MAX_WORDS];
    Error error;
    catalog_mods(&installed, mount->files);
    /* Start-up scripts run again after a switch, so one that switches would never end. */
    const bool is_on = text_equal_fold(args->words[args->count - 1], files_game(mount->files));
    if (args->count == 1 || args->source == SOURCE_DEFAULTS || (args->source != SOURCE_PLAYER && is_on) ||
        (gather_mods(mount, &installed, args, mods, &error) && mount_mods(mount, mods, args->count - 1, &error)))
        print_game(mount);
    else
        log_error(&mount->log, "%s", error.text);
    catalog_free(&installed);
}

static void run_list(void *owner, const Args *args)
{
    Mount *mount = owner;
    const char *noun = args->tag;
    Catalog list = {0};
    size_t listed = 0;
    refresh_files(mount);
    if (text_equal(noun, "map"))
        catalog_maps(&list, mount->files, mount->maps);
    else
        catalog_mods(&list, mount->files);
    char wanted[NAME_SIZE], name[NAME_SIZE], title[NAME_SIZE];
    charset_fold(wanted, sizeof wanted, args->words[1]);
    for (size_t i = 0; i < list.entries.count; i++) {
        const CatalogEntry *entry = &list.entries.items[i];
        charset_fold(name, sizeof name, entry->name);
        charset_fold(title, sizeof title, entry->title);
        if (strstr(name, wanted) || strstr(title, wanted)) {
            log_info(&mount->log, "   %-*s %s", charset_padded_width(entry->name, 18), entry->name, entry->title);
            listed++;
        }
    }
    log_info(&mount->log, "%zu %s%s", listed, noun, listed == 1 ? "" : "s");
    catalog_free(&list);
}

static void play(Console *console, const char *command, const char *name, bool after_switch)
{
    char line[2 * NAME_SIZE];
    text_format(line, sizeof line, "%s \"%s\"", command, name);
    /* A game that was just mounted has its quake.rc at the front of the queue, and that must run first. */
    (after_switch ? console_queue : console_insert)(console, SOURCE_PLAYER, line);
}

static void print_source(void *user, const FileInfo *info)
{
    log_info(user, "%s (%zu files)", info->source, info->size);
}

static void run_path(void *owner, const Args *args)
{
    Mount *mount = owner;
    log_info(&mount->log, "Current search path:");
    files_list_sources(mount->files, print_source, &mount->log);
    log_info(&mount->log, "Saves and screenshots go to %s", files_write_folder(mount->files));
}

/* A path with spaces in it needs no quotes. */
static const char *path_argument(const Args *args)
{
    return args->count > 2 ? args->rest : args->words[1];
}

static void run_basedir(void *owner, const Args *args)
{
    Mount *mount = owner;
    Error error;
    if (args->count > 1 && args->source != SOURCE_PLAYER)
        log_error(&mount->log, "only the player may change the base directory");
    else if (args->count > 1 && !mount_folder(mount, path_argument(args), &error))
        log_error(&mount->log, "%s", error.text);
    else
        log_info(&mount->log, "\"basedir\" is \"%s\"", mount->has_game ? mount->install.folder : "");
    if (args->count > 1)
        return;
    Arena arena = {0};
    Installs found;
    installs_find(&mount->roots, mount->log, &arena, &found);
    for (size_t i = 0; i < found.count; i++)
        log_info(&mount->log, "   %s (%s%s)", found.items[i].folder, found.items[i].found_in,
                 found.items[i].rerelease ? ", re-release" : "");
    arena_free(&arena);
}

static void warn_of_misfit(const Mount *mount, const char *map)
{
    MapFit fit;
    char text[ERROR_TEXT_SIZE];
    if (!map_fit_find_misfit(mount->files, map, &fit))
        return;
    map_fit_describe(&fit, map, " ", text, sizeof text);
    log_warning(&mount->log, "%s", text);
}

static bool open_file(Mount *mount, const char *path, bool may_ask, Error *error)
{
    static const char *const commands[] = {[IMPORT_MAP] = "map", [IMPORT_DEMO] = "playdemo", [IMPORT_SAVE] = "load"};
    Arena arena = {0};
    Install install;
    const bool is_install = installs_inspect(path, NULL, &arena, &install, error);
    arena_free(&arena);
    if (is_install)
        return mount_folder(mount, path, error);

    if (mount->recognise && text_ends_fold(path, ".zip") && mount->recognise(mount->recognise_user, path))
        return true;
    Import import;
    refresh_files(mount);
    if (!import_file(mount->files, path, &mount->log, &import, error))
        return false;
    if (import.files_written)
        log_info(&mount->log, "Installed %s in %s", path_leaf(path),
                 *import.game ? import.game : files_game(mount->files));
    const char *mod = import.game;
    if (*mod ? !mount_mods(mount, &mod, 1, error) : !files_refresh(mount->files, error))
        return false;
    const bool asks = import.kind == IMPORT_MAP && may_ask;
    if (import.kind == IMPORT_MAP && !may_ask)
        warn_of_misfit(mount, import.name);
    if (import.kind != IMPORT_MOD)
        play(mount->console, asks ? "menu_play" : commands[import.kind], import.name, *mod != '\0');
    return true;
}

static bool open_and_report(Mount *mount, const char *path, bool may_ask)
{
    Error error;
    const bool opened = open_file(mount, path, may_ask, &error);
    if (!opened)
        log_error(&mount->log, "%s", error.text);
    return opened;
}

bool game_commands_open_file(Mount *mount, const char *path)
{
    return open_and_report(mount, path, false);
}

bool game_commands_open_file_and_ask(Mount *mount, const char *path)
{
    return open_and_report(mount, path, true);
}

static void run_install(void *owner, const Args *args)
{
    Mount *mount = owner;
    if (args->source != SOURCE_PLAYER)
        log_error(&mount->log, "only the player may install files");
    else if (args->count < 2)
        log_info(&mount->log, "install PATH: installs and plays a mod, a map, a demo or a save");
    else
        game_commands_open_file(mount, path_argument(args));
}

bool game_commands_uninstall(Mount *mount, const char *game, Error *error)
{
    if ((files_has_game(mount->files, game) && !mount_mods(mount, NULL, 0, error)) ||
        !import_remove(mount->files, game, &mount->log, error))
        return false;
    log_info(&mount->log, "Removed %s", game);
    return true;
}

static void run_uninstall(void *owner, const Args *args)
{
    Mount *mount = owner;
    const char *game = args->words[1];
    Error error;
    if (args->source != SOURCE_PLAYER)
        log_error(&mount->log, "only the player may remove a mod");
    else if (args->count != 2)
        log_info(&mount->log, "uninstall MOD: deletes what its download brought; your saves and changes stay");
    else if (!game_commands_uninstall(mount, game, &error))
        log_error(&mount->log, "%s", error.text);
}

bool game_commands_declare(Mount *mount)
{
    static const CommandSpec commands[] = {
        {"game", run_game, "[MOD...]: switches to a mod, or to several with the last on top", COMMAND_NOT_FROM_SERVER,
         COMPLETE_MOD},
        {"mods", run_list, "[TEXT]: lists the installed mods", .tag = "mod"},
        {"games", run_list, "[TEXT]: the same as mods", .tag = "mod"},
        {"maps", run_list, "[TEXT]: lists the maps that can be played", .tag = "map"},
        {"path", run_path, "Lists the packs and folders that are searched, the winner first"},
        {"basedir", run_basedir, "[FOLDER]: switches to another copy of the game, or lists those that were found",
         COMMAND_NOT_FROM_SERVER},
        {"install", run_install, "PATH: installs and plays a mod, a map, a demo or a save", COMMAND_NOT_FROM_SERVER},
        {"uninstall", run_uninstall, "MOD: deletes what its download brought; your saves and changes stay",
         COMMAND_NOT_FROM_SERVER, COMPLETE_MOD},
    };
    return command_declare(mount->console, commands, COUNT_OF(commands), mount);
}
