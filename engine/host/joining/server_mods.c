#include "engine/host/joining/server_mods.h"

#include "engine/base/text.h"
#include "engine/catalog/mods/installed_mod.h"
#include "engine/files/disk.h"

#define GAME_CODE "progs.dat"

static Manifest manifest_of(const Files *files, const char *game)
{
    const char *user_root = files_search_path(files)->user_root;
    char folder[PATH_SIZE];
    return user_root && disk_resolve(folder, user_root, game) ? manifest_read_head(folder) : (Manifest){0};
}

static ContentHash hash_code(const Files *files)
{
    Arena arena = {0};
    Bytes code;
    Error absent;
    const ContentHash hash =
        files_read(files, GAME_CODE, &arena, &code, &absent) ? content_hash(code) : (ContentHash){0};
    arena_free(&arena);
    return hash;
}

static size_t game_with_code(const Files *files)
{
    FileInfo info = {0};
    files_find(files, GAME_CODE, &info);
    return info.game;
}

static bool is_release_id(const char *text)
{
    return strlen(text) == RELEASE_ID_SIZE - 1 && !text[strspn(text, "0123456789abcdef")];
}

void server_mods_describe(const Files *files, Writer *out)
{
    const SearchPath *path = files_search_path(files);
    for (size_t game = 1; game < path->game_count; game++) {
        const Manifest manifest = manifest_of(files, path->games[game]);
        writer_format(out, "//sconce_mod \"%s\" \"%s\" \"%s\"\n", path_leaf(path->games[game]),
                      is_release_id(manifest.release) ? manifest.release : "",
                      game == game_with_code(files) ? hash_code(files).text : "");
    }
}

static ServerMod *add_mod(ServerMods *mods, const char *name)
{
    ServerMod mod = {0};
    if (mods->count == SERVER_MOST_MODS || !files_name_is_safe(name) || strchr(name, '/') ||
        !text_copy(mod.name, sizeof mod.name, name))
        return NULL;
    mods->items[mods->count] = mod;
    return &mods->items[mods->count++];
}

void server_mods_add(ServerMods *mods, const Args *args)
{
    ServerMod *mod = add_mod(mods, args->words[1]);
    if (!mod)
        return;
    if (is_release_id(args->words[2]))
        text_copy(mod->release, sizeof mod->release, args->words[2]);
    mod->code = content_hash_read(args->words[3]);
    mod->may_have_code = mod->code.text[0] != '\0';
}

void server_mods_add_folders(ServerMods *mods, const char *folders)
{
    mods->are_known = true;
    for (; *folders; folders += strspn(folders, ";")) {
        char name[NAME_SIZE];
        const size_t length = strcspn(folders, ";");
        text_format(name, sizeof name, "%.*s", (int)size_min(length, NAME_SIZE), folders);
        folders += length;
        /* FTE's servers list the folders that they always mount. */
        const bool is_base =
            text_equal_fold(name, "id1") || text_equal_fold(name, "qw") || text_equal_fold(name, "fte");
        ServerMod *mod = is_base ? NULL : add_mod(mods, name);
        if (mod)
            mod->may_have_code = true;
    }
}

const Release *server_mods_release(const ServerMod *mod, const Addons *addons)
{
    const ReleaseIndex *index = addons_state(addons).index;
    const Release *release = mod->release[0] ? release_index_find(index, mod->release) : NULL;
    if (!release && (release = release_index_owner(index, mod->name)) != NULL && release_index_newer(index, release))
        release = release_index_newer(index, release);
    if (!release)
        release = release_index_find(index, mod->name);
    return release && !release->is_base_game ? release : NULL;
}

static const char *find_by_library(const ServerMod *mod, const Addons *addons)
{
    const Release *release = server_mods_release(mod, addons);
    const char *folder = release ? addons_folder(addons, release) : NULL;
    const Release *other =
        release && *release->package ? release_index_versions(addons_state(addons).index, release->package) : NULL;
    for (; other && !folder; other = other->next_version)
        folder = addons_folder(addons, other);
    return folder;
}

/* How well a folder fits: 0 not at all, and then by its name, its game code, both, or the library's id. */
static int fit_of(const ServerMod *mod, const Files *files, const char *game)
{
    const Manifest manifest = mod->release[0] ? manifest_of(files, game) : (Manifest){0};
    if (mod->release[0] && text_equal(manifest.release, mod->release) && !manifest.is_incomplete)
        return 4;
    const bool has_name = text_equal_fold(path_leaf(game), mod->name);
    if (!mod->code.text[0])
        return has_name;
    Error unread;
    Files *alone = installed_mod_glance(files, game, &unread);
    const ContentHash code = alone ? hash_code(alone) : (ContentHash){0};
    files_destroy(alone);
    return code.text[0] ? has_name + 2 * text_equal(code.text, mod->code.text) : 0;
}

static const char *find_mounted(const ServerMod *mod, const Files *files)
{
    const SearchPath *path = files_search_path(files);
    const size_t coder = game_with_code(files);
    if (mod->code.text[0])
        return coder > 0 && text_equal(hash_code(files).text, mod->code.text) &&
                       text_equal_fold(path_leaf(path->games[coder]), mod->name)
                   ? path->games[coder]
                   : NULL;
    for (size_t game = 1; game < path->game_count; game++)
        if (text_equal_fold(path_leaf(path->games[game]), mod->name))
            return path->games[game];
    return NULL;
}

static const char *find_installed(const ServerMod *mod, const Files *files, const Catalog *installed)
{
    const char *best = NULL;
    int best_fit = 0;
    for (size_t i = 0; i < installed->entries.count; i++) {
        const char *game = installed->entries.items[i].name;
        const int fit = text_equal_fold(game, files_search_path(files)->games[0]) ? 0 : fit_of(mod, files, game);
        if (fit > best_fit || (fit > 0 && fit == best_fit && files_has_game(files, game))) {
            best = game;
            best_fit = fit;
        }
    }
    return best;
}

void server_mods_find(ServerMods *mods, const Files *files, const Addons *addons)
{
    Catalog installed = {0};
    for (ServerMod *mod = mods->items; mod < mods->items + mods->count; mod++) {
        const char *folder = find_mounted(mod, files);
        if (!folder && !installed.entries.count)
            catalog_mods(&installed, files);
        folder = folder ? folder : find_installed(mod, files, &installed);
        folder = folder ? folder : find_by_library(mod, addons);
        text_copy(mod->folder, sizeof mod->folder, folder ? folder : "");
    }
    catalog_free(&installed);
}

const ServerMod *server_mods_missing(const ServerMods *mods)
{
    for (size_t i = mods->count; i-- > 0;)
        if (!mods->items[i].folder[0] && mods->items[i].may_have_code)
            return &mods->items[i];
    return NULL;
}

bool server_mods_are_running(const ServerMods *mods, const Files *files)
{
    const SearchPath *path = files_search_path(files);
    size_t top = 0;
    for (const ServerMod *mod = mods->items; mod < mods->items + mods->count; mod++) {
        if (mod->folder[0] && !files_has_game(files, mod->folder))
            return false;
        for (size_t game = top; game < path->game_count; game++)
            top = text_equal_fold(path->games[game], mod->folder) ? game : top;
    }
    return game_with_code(files) <= top;
}
