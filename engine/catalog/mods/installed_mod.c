#include "engine/catalog/mods/installed_mod.h"

#include "engine/base/text.h"
#include "engine/catalog/downloads/manifest.h"
#include "engine/catalog/installs/installs.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"

static Files *mount_alone(const Files *files, const char *game, bool is_shallow, Error *error)
{
    SearchPath path = *files_search_path(files);
    path.games = &game;
    path.game_count = 1;
    path.is_shallow = is_shallow;
    Files *alone = files_create((Log){0});
    if (alone ? files_mount(alone, &path, error) : error_out_of_memory(error))
        return alone;
    files_destroy(alone);
    return NULL;
}

Files *installed_mod_open(const Files *files, const char *game, Error *error)
{
    return mount_alone(files, game, false, error);
}

Files *installed_mod_glance(const Files *files, const char *game, Error *error)
{
    return mount_alone(files, game, true, error);
}

/* What `game GAME` would mount. */
static bool search_path_of(const Files *files, const char *game, Arena *arena, SearchPath *path)
{
    const SearchPath *now = files_search_path(files);
    if (!now->root_count)
        return false;
    const Install install = {now->roots[now->root_count - 1], now->games[0],
                             .addons = now->root_count > 1 ? now->roots[0] : NULL};
    return installs_search_path(&install, &game, 1, now->user_root, arena, path);
}

/* A mod that lies beside the game has a folder in the user root too, but only for its saves. */
static bool find_folder(const SearchPath *search, const char *game, bool is_download, char folder[PATH_SIZE])
{
    bool found = false;
    for (size_t i = search->root_count; !is_download && !found && i-- > 0;)
        found = disk_resolve(folder, search->roots[i], game);
    found = found || (search->user_root && disk_resolve(folder, search->user_root, game));
    if (!found)
        folder[0] = '\0';
    return found;
}

static void count_level(void *user, const char *name, const FileInfo *info)
{
    *(size_t *)user += file_is_level(name);
}

static void describe_download(InstalledMod *mod, const SearchPath *search, const char *game)
{
    char folder[PATH_SIZE];
    Arena arena = {0};
    Manifest manifest = {0};
    Error ignored;
    if (search->user_root && disk_resolve(folder, search->user_root, game))
        manifest_read(&manifest, folder, &arena, &ignored);
    text_copy(mod->download, sizeof mod->download, manifest.download);
    mod->is_from_library = *manifest.release;
    for (size_t i = 0; i < manifest.files.count; i++)
        mod->size += manifest.files.items[i].size;
    mod->can_remove = *manifest.download && manifest.files.count && !text_equal_fold(game, search->games[0]);
    manifest_free(&manifest);
    arena_free(&arena);
}

static void describe_bases(InstalledMod *mod, const Files *files, const char *game)
{
    Arena arena = {0};
    Catalog mods = {0};
    SearchPath path = {0};
    if (search_path_of(files, game, &arena, &path) && path.game_count > 2)
        catalog_mods(&mods, files);
    for (size_t i = 1; i + 1 < path.game_count; i++) {
        text_copy(mod->base, sizeof mod->base, path.games[i]);
        if (!catalog_find(&mods, path.games[i]))
            text_copy(mod->absent_base, sizeof mod->absent_base, path.games[i]);
    }
    catalog_free(&mods);
    arena_free(&arena);
}

void installed_mod_describe(InstalledMod *mod, const Files *files, const char *game)
{
    const SearchPath *search = files_search_path(files);
    *mod = (InstalledMod){0};
    if (!files_name_is_safe(game))
        return;
    describe_download(mod, search, game);
    if (!find_folder(search, game, mod->can_remove, mod->folder))
        return;
    describe_bases(mod, files, game);

    Error ignored;
    Files *alone = installed_mod_glance(files, game, &ignored);
    if (!alone)
        return;
    mod->has_code = files_find(alone, "progs.dat", NULL);
    files_list(alone, "maps/", ".bsp", count_level, &mod->level_count);
    files_destroy(alone);
}

bool installed_mod_set_base(const Files *files, const char *game, const char *base, Error *error)
{
    const SearchPath *search = files_search_path(files);
    if (!search->user_root)
        return error_set(error, ERROR_MISSING, "%s: there is no user folder to keep the choice in", game);
    char folder[PATH_SIZE];
    Arena arena = {0};
    Manifest manifest = {0};
    disk_resolve(folder, search->user_root, game);
    FILE *lock = disk_lock(search->user_root);
    const bool is_read = manifest_read(&manifest, folder, &arena, error);
    text_copy(manifest.base, sizeof manifest.base, text_equal_fold(base, search->games[0]) ? "" : base);
    const bool written = is_read && manifest_write(&manifest, folder, error);
    disk_unlock(lock);
    manifest_free(&manifest);
    arena_free(&arena);
    return written;
}

bool installed_mod_is_running(const Files *files, const char *game)
{
    const SearchPath *now = files_search_path(files);
    Arena arena = {0};
    SearchPath path = {0};
    bool same = search_path_of(files, game, &arena, &path) && path.game_count == now->game_count;
    for (size_t i = 0; same && i < path.game_count; i++)
        same = text_equal_fold(path.games[i], now->games[i]);
    arena_free(&arena);
    return same;
}

void installed_mod_list_bases(Catalog *list, const Files *files)
{
    catalog_mods(list, files);
    size_t kept = 0;
    for (size_t i = 0; i < list->entries.count; i++) {
        Error ignored;
        Files *alone = installed_mod_glance(files, list->entries.items[i].name, &ignored);
        if (alone && files_find(alone, "progs.dat", NULL))
            list->entries.items[kept++] = list->entries.items[i];
        files_destroy(alone);
    }
    list->entries.count = kept;
}

static bool is_built_on(const Files *files, const char *mod, const char *game)
{
    Arena arena = {0};
    SearchPath path = {0};
    bool found = false;
    if (!text_equal_fold(mod, game) && search_path_of(files, mod, &arena, &path))
        for (size_t i = 0; i < path.game_count; i++)
            found |= text_equal_fold(path.games[i], game);
    arena_free(&arena);
    return found;
}

void installed_mod_dependents(Catalog *list, const Files *files, const char *game)
{
    catalog_mods(list, files);
    size_t kept = 0;
    for (size_t i = 0; i < list->entries.count; i++)
        if (is_built_on(files, list->entries.items[i].name, game))
            list->entries.items[kept++] = list->entries.items[i];
    list->entries.count = kept;
}
