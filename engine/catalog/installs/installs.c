#include "engine/catalog/installs/installs.h"

#include "engine/base/lines.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/catalog/downloads/manifest.h"
#include "engine/catalog/installs/stores.h"
#include "engine/catalog/metadata.h"
#include "engine/files/disk.h"

#include <string.h>

#define REMEMBERED_FILE "basedir.txt"

static bool holds_game_data(const char *folder)
{
    Arena arena = {0};
    DiskListing listing;
    Error ignored;
    bool holds = false;
    disk_list(folder, &arena, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        holds |= text_equal_fold(name, "pak0.pak") || text_equal_fold(name, "gfx.wad") || text_ends_fold(name, ".pk3");
    }
    arena_free(&arena);
    return holds;
}

/* The game whose base directory is `folder` itself. */
static bool recognise(const char *folder, const char *base_game, Arena *arena, Install *install)
{
    if (!base_game)
        return recognise(folder, "id1", arena, install) || recognise(folder, "lq1", arena, install);
    char path[PATH_SIZE], absolute[PATH_SIZE];
    if (!disk_resolve(path, folder, base_game) || !holds_game_data(path) || !disk_absolute_as_given(absolute, folder))
        return false;
    *install = (Install){arena_copy_text(arena, absolute), arena_copy_text(arena, base_game), "your choice",
                         .rerelease = disk_resolve(path, folder, "QuakeEX.kpf")};
    return install->folder && install->base_game;
}

bool installs_inspect(const char *folder, const char *base_game, Arena *arena, Install *install, Error *error)
{
    char path[PATH_SIZE], inner[PATH_SIZE];
    if (!disk_absolute_as_given(path, folder))
        return error_set(error, ERROR_MISSING, "%s: no such folder", folder);
    if (recognise(path, base_game, arena, install) ||
        (disk_resolve(inner, path, "rerelease") && recognise(inner, base_game, arena, install)))
        return true;
    if (text_ends_fold(path, ".pak") && !disk_is_folder(path))
        path_folder(path, sizeof path, path);
    path_folder(inner, sizeof inner, path);
    if (recognise(inner, base_game, arena, install) && text_equal_fold(path_leaf(path), install->base_game))
        return true;
    return error_set(error, ERROR_MISSING, "%s: no game here: there is no %s/pak0.pak in this folder", folder,
                     base_game ? base_game : "id1");
}

const char *install_search_path(InstallSearch *search, const char *folder, const char *name)
{
    char path[PATH_SIZE];
    return folder && disk_resolve(path, folder, name) ? arena_copy_text(&search->scratch, path) : NULL;
}

static void add_install(InstallSearch *search, Install install, const char *saved_games)
{
    const char *addons = install.rerelease ? install_search_path(search, saved_games, "Nightdive Studios/Quake") : NULL;
    Installs *found = search->found;
    size_t place = 0;
    while (place < found->count && !disk_same(found->items[place].folder, install.folder))
        place++;
    if (place == INSTALLS_MAX)
        return;
    if (place == found->count)
        found->items[found->count++] = install;
    /* The store knows where the add-ons are, even if the player's own answer came first. */
    if (addons && !found->items[place].addons)
        found->items[place].addons = arena_copy_text(search->arena, addons);
}

void install_search_try(InstallSearch *search, const char *folder, const char *found_in, const char *saved_games)
{
    /* Where both are installed, the re-release comes first: it has the music and the later episodes. */
    const char *const folders[] = {install_search_path(search, folder, "rerelease"), folder};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Install install;
        if (folders[i] && recognise(folders[i], NULL, search->arena, &install)) {
            install.found_in = found_in;
            add_install(search, install, saved_games);
        }
    }
}

/* Takes the folder's own game before one in its rerelease/. */
static void try_exactly(InstallSearch *search, const char *folder, const char *base_game, const char *found_in)
{
    Install install;
    if (folder && recognise(folder, base_game, search->arena, &install)) {
        install.found_in = found_in;
        add_install(search, install, search->roots->saved_games);
    }
}

/* The file has the folder on its first line, and the base game on its second. */
static void try_remembered(InstallSearch *search)
{
    char *text = metadata_read_text(search->roots->user_root, REMEMBERED_FILE, &search->scratch, &search->log);
    if (!text)
        return;
    const char *folder = lines_cut(&text), *base_game = lines_cut(&text);
    try_exactly(search, folder, *base_game ? base_game : NULL, "your choice");
}

static void try_data_folder(InstallSearch *search, const char *folder)
{
    static const char *const names[] = {"games/quake", "quake", "games/librequake", "librequake"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        install_search_try(search, install_search_path(search, folder, names[i]), "system", NULL);
}

void installs_find(const SearchRoots *roots, Log log, Arena *arena, Installs *found)
{
    InstallSearch search = {roots, arena, .found = found, .log = log};
    found->count = 0;
    try_exactly(&search, roots->current_folder, NULL, "current folder");
    try_exactly(&search, roots->program_folder, NULL, "program's folder");
    if (roots->program_folder && strstr(roots->program_folder, ".app/Contents/"))
        try_exactly(&search, install_search_path(&search, roots->program_folder, "../../.."), NULL, "program's folder");
    try_remembered(&search);
    try_exactly(&search, roots->user_root, NULL, "user folder");
    stores_search(&search);

    try_data_folder(&search,
                    roots->data_home ? roots->data_home : install_search_path(&search, roots->home, ".local/share"));
    for (const char *list = roots->data_folders; list && *list; list += strspn(list, ":")) {
        const size_t length = strcspn(list, ":");
        if (length)
            try_data_folder(&search, arena_copy_text_n(&search.scratch, list, length));
        list += length;
    }
    arena_free(&search.scratch);
}

bool installs_remember(const Install *install, const char *user_root, Error *error)
{
    char path[PATH_SIZE], text[PATH_SIZE + NAME_SIZE];
    disk_resolve(path, user_root, REMEMBERED_FILE);
    text_format(text, sizeof text, "%s\n%s\n", install->folder, install->base_game);
    return disk_write(path, bytes_of_text(text), error);
}

/* People name a mod as their shell completes it: "mods\\ad", "./ad/", or with the base directory in front. */
const char *installs_game_name(const Install *install, const char *typed, Arena *arena)
{
    char path[PATH_SIZE], base[PATH_SIZE];
    const bool is_absolute = typed[0] == '/' || (typed[0] && typed[1] == ':');
    const bool is_inside = is_absolute && disk_absolute_as_given(path, typed) &&
                           path_join(base, sizeof base, install->folder, "") && text_starts(path, base);
    char *name = arena_copy_text(arena, is_inside ? path + strlen(base) : typed);
    if (!name)
        return NULL;
    path_with_plain_slashes(name, strlen(name) + 1, name);
    name += text_starts(name, "./") ? 2 : 0;
    if (text_ends_fold(name, "/"))
        name[strlen(name) - 1] = '\0';
    return name;
}

enum { MOST_BASES = 32 };

/* Puts the mods that a download was made for underneath it. `bases_left` ends a circle of them. */
static bool add_game(SearchPath *path, const char **games, const char *mod, int *bases_left, Arena *arena)
{
    char folder[PATH_SIZE];
    Manifest manifest = {0};
    if (path->user_root && files_name_is_safe(mod) && disk_resolve(folder, path->user_root, mod))
        manifest = manifest_read_head(folder);
    for (const char *next = manifest.base; *next && *bases_left > 0; next += strspn(next, BASE_SEPARATOR)) {
        const char *base = arena_copy_text_n(arena, next, strcspn(next, BASE_SEPARATOR));
        --*bases_left;
        if (!base || (files_name_is_safe(base) && !add_game(path, games, base, bases_left, arena)))
            return false;
        next += strlen(base);
    }
    for (size_t game = 0; game < path->game_count; game++)
        if (text_equal_fold(games[game], mod))
            return true;
    games[path->game_count++] = mod;
    return true;
}

bool installs_search_path(const Install *install, const char *const *mods, size_t mod_count, const char *user_root,
                          Arena *arena, SearchPath *path)
{
    const char **roots = ARENA_NEW(arena, const char *, 2),
               **games = ARENA_NEW(arena, const char *, mod_count + MOST_BASES + 1);
    if (!roots || !games)
        return false;
    *path = (SearchPath){roots, 0, games, 0, user_root};
    if (install->addons)
        roots[path->root_count++] = install->addons;
    roots[path->root_count++] = install->folder;

    int bases_left = MOST_BASES;
    games[path->game_count++] = install->base_game;
    for (size_t i = 0; i < mod_count; i++) {
        const char *mod = installs_game_name(install, mods[i], arena);
        if (!mod || !add_game(path, games, mod, &bases_left, arena))
            return false;
    }
    return true;
}
