#include "engine/host/commands/import_commands.h"

#include "engine/base/text.h"
#include "engine/console/config.h"
#include "engine/console/config_import.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"

static const char *plural(size_t count, const char *ending)
{
    return count == 1 ? "" : ending;
}

static void summarise(const ConfigImport *done, size_t saves, char summary[IMPORT_SUMMARY_SIZE])
{
    char aliases[64] = "", copied[64] = "", lacking[96] = "";
    if (done->aliases)
        text_format(aliases, sizeof aliases, ", %zu alias%s", done->aliases, plural(done->aliases, "es"));
    if (saves)
        text_format(copied, sizeof copied, ", %zu save%s", saves, plural(saves, "s"));
    if (done->without_counterpart)
        text_format(lacking, sizeof lacking, " The console names %zu with no counterpart.", done->without_counterpart);
    text_format(summary, IMPORT_SUMMARY_SIZE, "Imported %zu bind%s%s%s and %zu setting%s.%s", done->binds,
                plural(done->binds, "s"), aliases, copied, done->settings, plural(done->settings, "s"), lacking);
}

void import_commands_bring(Mount *mount, const OtherEngine *engine, char summary[IMPORT_SUMMARY_SIZE])
{
    ConfigImport done = {0};
    size_t saves = 0;
    Error error, save_error;
    log_info(&mount->log, "Importing from %s in %s", engine->name, engine->folder);
    const bool has_settings =
        config_import(mount->console, engine->configs, engine->config_count, CHOICES_KEPT, &done, &error);
    const bool has_saves = other_engine_copy_saves(engine, files_search_path(mount->files), &saves, &save_error) &&
                           files_refresh(mount->files, &save_error);
    summarise(&done, saves, summary);
    log_info(&mount->log, "%s", summary);
    if (!has_settings)
        log_error(&mount->log, "%s", error.text);
    if (!has_saves)
        log_error(&mount->log, "not every save was copied: %s", save_error.text);
    if (!has_settings || !has_saves)
        text_append(summary, IMPORT_SUMMARY_SIZE, " Not all came over: the console says why.");
}

static void import_one_config(Mount *mount, const char *path)
{
    ConfigImport done;
    Error error;
    char summary[IMPORT_SUMMARY_SIZE];
    if (!config_import(mount->console, &path, 1, CHOICES_REPLACED, &done, &error)) {
        log_error(&mount->log, "%s", error.text);
        return;
    }
    summarise(&done, 0, summary);
    log_info(&mount->log, "%s", summary);
}

/* Tries what was typed as a path, and then as a name in the user folder and in the mounted games' folders. */
static bool find_path(const Mount *mount, const char *typed, char path[PATH_SIZE])
{
    if (text_starts(typed, "~/") && mount->roots.home)
        return disk_resolve(path, mount->roots.home, typed + 2);
    if (text_copy(path, PATH_SIZE, typed) && disk_stat(path, NULL))
        return true;
    if (mount->user_root && disk_resolve(path, mount->user_root, typed))
        return true;
    const SearchPath *search = files_search_path(mount->files);
    for (size_t game = search->game_count; game-- > 0;) {
        for (size_t root = search->root_count + (search->user_root != NULL); root-- > 0;) {
            char folder[PATH_SIZE];
            if (disk_resolve(folder, root < search->root_count ? search->roots[root] : search->user_root,
                             search->games[game]) &&
                disk_resolve(path, folder, typed))
                return true;
        }
    }
    return false;
}

static void import_named(Mount *mount, const char *typed, OtherEngines *found, Arena *arena)
{
    char path[PATH_SIZE], summary[IMPORT_SUMMARY_SIZE];
    for (size_t i = 0; i < found->count; i++) {
        if (text_equal_fold(found->items[i].name, typed)) {
            import_commands_bring(mount, &found->items[i], summary);
            return;
        }
    }
    if (!find_path(mount, typed, path)) {
        log_error(&mount->log, "%s: no such file, folder or engine; \"import\" lists the engines", typed);
    } else if (!disk_is_folder(path)) {
        import_one_config(mount, path);
    } else {
        other_engines_inspect(&mount->roots, path, arena, found);
        if (found->count)
            import_commands_bring(mount, &found->items[0], summary);
        else
            log_error(&mount->log, "%s: its id1 has no config of Ironwail, vkQuake or QuakeSpasm", path);
    }
}

static void run_import(void *owner, const Args *args)
{
    Mount *mount = owner;
    if (args->source != SOURCE_PLAYER) {
        log_error(&mount->log, "only the player may import settings");
        return;
    }
    Arena arena = {0};
    OtherEngines found;
    other_engines_find(&mount->roots, &mount->install, &arena, &found);
    if (args->count > 1) {
        import_named(mount, args->count > 2 ? args->rest : args->words[1], &found, &arena);
    } else {
        log_info(&mount->log, "import FILE, FOLDER or ENGINE. %s",
                 found.count ? "Found:" : "No other engine was found.");
        for (size_t i = 0; i < found.count; i++)
            log_info(&mount->log, "   %-10s %s", found.items[i].name, found.items[i].folder);
    }
    arena_free(&arena);
}

bool import_commands_declare(Mount *mount)
{
    static const CommandSpec commands[] = {
        {"import", run_import,
         "[FILE|FOLDER|ENGINE]: takes the settings of a config, or another engine's with its saves",
         COMMAND_NOT_FROM_SERVER, COMPLETE_CONFIG},
    };
    return command_declare(mount->console, commands, COUNT_OF(commands), mount);
}

bool import_commands_is_first_start(const Mount *mount)
{
    const CommandLine *arguments = mount->arguments;
    const char *file;
    bool is_scripted = command_line_has(arguments, "-smoke") || command_line_files(arguments, &file, 1) > 0;
    /* A launcher's settings, such as `+fov 100`, are no script. */
    for (size_t i = 0; i < arguments->count; i++)
        is_scripted |= arguments->words[i][0] == '+' && !cvar_find(mount->console, arguments->words[i] + 1);
    return !is_scripted && config_is_missing(mount->console);
}

void import_commands_offer(Mount *mount, Ui *ui)
{
    Arena arena = {0};
    OtherEngines found;
    other_engines_find(&mount->roots, &mount->install, &arena, &found);
    arena_free(&arena);
    if (!found.count)
        return;
    ui_offer_import(ui);
    console_run(mount->console, SOURCE_PLAYER, "writeconfig");
}
