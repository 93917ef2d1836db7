#include "engine/catalog/installs/other_engines.h"

#include "engine/base/text.h"
#include "engine/catalog/metadata.h"
#include "engine/files/disk.h"

#include <string.h>

#define IRONWAIL "Ironwail"
#define VKQUAKE "vkQuake"
#define QUAKESPASM "QuakeSpasm"
#define MACOS_FOLDER "Library/Application Support/"

typedef struct {
    const SearchRoots *roots;
    Arena *arena;
    OtherEngines *found;
} Search;

/* NULL if there is no such thing. */
static const char *path_in(Search *search, const char *folder, const char *name)
{
    char path[PATH_SIZE];
    return folder && disk_resolve(path, folder, name) ? arena_copy_text(search->arena, path) : NULL;
}

/* vkQuake's folder by SDL's rules. Its newer versions keep the settings for every game there. */
static const char *vkquake_preferences(Search *search)
{
    const SearchRoots *roots = search->roots;
    const char *const places[] = {
        path_in(search, roots->app_data, VKQUAKE),
        path_in(search, roots->home, MACOS_FOLDER VKQUAKE),
        path_in(search, roots->data_home ? roots->data_home : path_in(search, roots->home, ".local/share"), VKQUAKE),
    };
    return places[0] ? places[0] : places[1] ? places[1] : places[2];
}

static void add_config(OtherEngine *engine, const char *path)
{
    if (path && !disk_is_folder(path))
        engine->configs[engine->config_count++] = path;
}

static void insert(OtherEngines *found, const OtherEngine *engine)
{
    size_t place = 0;
    for (size_t i = 0; i < found->count; i++) {
        if (text_equal(found->items[i].name, engine->name) && disk_same(found->items[i].folder, engine->folder))
            return;
        place += found->items[i].last_used >= engine->last_used;
    }
    if (place == OTHER_ENGINES_MAX)
        return;
    found->count += found->count < OTHER_ENGINES_MAX;
    memmove(found->items + place + 1, found->items + place, (found->count - 1 - place) * sizeof *engine);
    found->items[place] = *engine;
}

static void try_config(Search *search, const char *name, const char *folder, const char *game, const char *file)
{
    const char *config = path_in(search, game, file);
    DiskInfo info;
    if (!name || !config || !disk_stat(config, &info) || info.is_folder)
        return;
    OtherEngine engine = {name, folder, .last_used = info.modified};
    if (text_equal(file, VKQUAKE ".cfg"))
        add_config(&engine, path_in(search, vkquake_preferences(search), file));
    add_config(&engine, config);
    add_config(&engine, path_in(search, game, "autoexec.cfg"));
    insert(search->found, &engine);
}

/* Many engines write a config.cfg, and stores ship one. These two are known by cvars of their own. */
static const char *author_of_plain_config(const char *game)
{
    Arena arena = {0};
    const char *text = metadata_read_text(game, "config.cfg", &arena, &(Log){0});
    const char *name = !text                           ? NULL
                       : strstr(text, "vid_filter")    ? VKQUAKE
                       : strstr(text, "scr_sbaralpha") ? QUAKESPASM
                                                       : NULL;
    arena_free(&arena);
    return name;
}

static void try_folder(Search *search, const char *folder)
{
    static const char *const base_games[] = {"id1", "lq1"};
    for (size_t i = 0; i < COUNT_OF(base_games); i++) {
        const char *game = path_in(search, folder, base_games[i]);
        if (!game)
            continue;
        try_config(search, IRONWAIL, folder, game, "ironwail.cfg");
        try_config(search, VKQUAKE, folder, game, VKQUAKE ".cfg");
        try_config(search, author_of_plain_config(game), folder, game, "config.cfg");
    }
}

void other_engines_find(const SearchRoots *roots, const Install *current, Arena *arena, OtherEngines *found)
{
    /* Ironwail has a folder for each edition of a store's game. */
    static const char *const below_home[] = {
        ".ironwail",
        ".ironwail/.original",
        ".ironwail/.rerelease",
        MACOS_FOLDER IRONWAIL,
        MACOS_FOLDER IRONWAIL "/.original",
        MACOS_FOLDER IRONWAIL "/.rerelease",
        ".vkquake",
        ".quakespasm",
        MACOS_FOLDER QUAKESPASM,
    };
    Search search = {roots, arena, found};
    found->count = 0;
    for (size_t i = 0; i < COUNT_OF(below_home); i++)
        try_folder(&search, path_in(&search, roots->home, below_home[i]));
    try_folder(&search, path_in(&search, roots->saved_games, IRONWAIL "/original"));
    try_folder(&search, path_in(&search, roots->saved_games, IRONWAIL "/rerelease"));
    try_folder(&search, vkquake_preferences(&search));

    /* On Windows, and when built without user folders, all three write beside the game. */
    Installs installs;
    installs_find(roots, (Log){0}, arena, &installs);
    for (size_t i = 0; i <= installs.count; i++) {
        const Install *install = i < installs.count ? &installs.items[i] : current;
        try_folder(&search, install->folder);
        try_folder(&search, install->addons);
    }
}

void other_engines_inspect(const SearchRoots *roots, const char *folder, Arena *arena, OtherEngines *found)
{
    Search search = {roots, arena, found};
    char path[PATH_SIZE];
    found->count = 0;
    if (!disk_absolute_as_given(path, folder))
        return;
    try_folder(&search, arena_copy_text(arena, path));
    const bool is_base_game = text_equal_fold(path_leaf(path), "id1") || text_equal_fold(path_leaf(path), "lq1");
    if (is_base_game && path_folder(path, sizeof path, path))
        try_folder(&search, arena_copy_text(arena, path));
}
