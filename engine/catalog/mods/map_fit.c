#include "engine/catalog/mods/map_fit.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/catalog/downloads/manifest.h"
#include "engine/catalog/mods/installed_mod.h"
#include "engine/catalog/mods/map_needs.h"
#include "engine/files/disk.h"

#include <string.h>

/* A mod fits if it has all but one in this many of the classes that the running game lacks. Mods borrow from each
 * other, so a looser fit is usually the wrong mod. */
enum { ONE_MISS_IN = 8 };

typedef enum {
    MAP_AT_HOME,
    MAP_BESIDE_CODE, /* loose in a game that was put there by hand, so it may have come with it */
    MAP_STRAY,       /* added to a game that it did not come with */
    MAP_IN_PACK,     /* in a folder with no game code, straight over the base game */
} Standing;

typedef struct {
    char file[NAME_SIZE];
    FileInfo info;
    const char *game;
} FoundMap;

/* For a loose map in the user's part of a game folder, which is where one lands that is dropped while that game runs.
 * `own` is the standing of the folder's own maps. */
static Standing judge_loose_map(const Files *files, const FoundMap *map, const FileInfo *code, Standing own)
{
    Arena arena = {0};
    Manifest manifest = {0};
    Error ignored;
    manifest_read(&manifest, map->info.source, &arena, &ignored);
    Standing standing = MAP_STRAY;
    for (size_t i = 0; i < manifest.files.count; i++)
        standing = text_equal_fold(manifest.files.items[i].name, map->file) ? own : standing;
    if (!*manifest.download && own == MAP_IN_PACK) {
        InstalledMod pack;
        installed_mod_describe(&pack, files, map->game);
        standing = disk_same(pack.folder, map->info.source) ? MAP_IN_PACK : MAP_STRAY;
    } else if (!*manifest.download && (*manifest.base || text_starts(code->source, map->info.source))) {
        standing = MAP_BESIDE_CODE;
    }
    manifest_free(&manifest);
    arena_free(&arena);
    return standing;
}

static Standing find_map(const Files *files, const char *name, FoundMap *map)
{
    const SearchPath *search = files_search_path(files);
    FileInfo code;
    char user_folder[PATH_SIZE];
    if (!text_format(map->file, sizeof map->file, "maps/%s.bsp", name) || !files_find(files, map->file, &map->info) ||
        !files_find(files, "progs.dat", &code))
        return MAP_AT_HOME;
    map->game = search->games[map->info.game];
    const Standing own = map->info.game > 0 && code.game == 0 ? MAP_IN_PACK : MAP_AT_HOME;
    const bool is_users = search->user_root && disk_resolve(user_folder, search->user_root, map->game) &&
                          disk_same(user_folder, map->info.source);
    return map->info.packed || (map->info.game > 0 && !is_users) ? own : judge_loose_map(files, map, &code, own);
}

static bool has_same_map(const Files *mod, const Files *files, const FoundMap *map)
{
    Arena arena = {0};
    Bytes ours, theirs;
    FileInfo info;
    Error ignored;
    const bool same = files_find(mod, map->file, &info) && info.size == map->info.size &&
                      files_read(files, map->file, &arena, &ours, &ignored) &&
                      files_read(mod, map->file, &arena, &theirs, &ignored) && ours.size == theirs.size &&
                      memcmp(ours.data, theirs.data, ours.size) == 0;
    arena_free(&arena);
    return same;
}

typedef struct {
    const char *name;
    Shortfall shortfall;
    bool has_map;
} Candidate;

/* Of two that have it all, the smaller is likelier. Many releases carry a copy of a mod under a longer name. */
static bool is_better(const Candidate *a, const Candidate *b)
{
    if (a->has_map != b->has_map)
        return a->has_map;
    if (a->shortfall.classes != b->shortfall.classes)
        return a->shortfall.classes < b->shortfall.classes;
    if (a->shortfall.keys != b->shortfall.keys)
        return a->shortfall.keys < b->shortfall.keys;
    if (a->shortfall.function_count != b->shortfall.function_count)
        return a->shortfall.function_count < b->shortfall.function_count;
    return strlen(a->name) < strlen(b->name);
}

static void find_best_mod(const Files *files, const FoundMap *map, MapNeeds *needs, size_t lacking, MapFit *fit)
{
    Catalog mods = {0};
    Candidate best = {0};
    catalog_mods(&mods, files);
    for (size_t i = 0; i < mods.entries.count; i++) {
        Candidate mod = {mods.entries.items[i].name};
        Error ignored;
        Files *alone = installed_mod_glance(files, mod.name, &ignored);
        if (alone && map_needs_compare(needs, alone, &mod.shortfall) && mod.shortfall.classes < lacking) {
            mod.has_map = !text_equal_fold(mod.name, map->game) && has_same_map(alone, files, map);
            if ((mod.has_map || mod.shortfall.classes <= lacking / ONE_MISS_IN) &&
                (!best.name || is_better(&mod, &best))) {
                best = mod;
                map_needs_describe(needs, fit->still_missing);
            }
        }
        files_destroy(alone);
    }
    text_copy(fit->mod, sizeof fit->mod, best.name ? best.name : "");
    fit->mod_has_map = best.has_map;
    catalog_free(&mods);
}

bool map_fit_find_misfit(const Files *files, const char *name, MapFit *fit)
{
    FoundMap map;
    const Standing standing = find_map(files, name, &map);
    *fit = (MapFit){0};
    if (standing == MAP_AT_HOME)
        return false;
    if (standing == MAP_IN_PACK) {
        InstalledMod pack;
        installed_mod_describe(&pack, files, map.game);
        /* The library has put beneath it all that it needs. */
        if (pack.is_from_library && !*pack.absent_base)
            return false;
        text_copy(fit->pack, sizeof fit->pack, map.game);
        text_copy(fit->absent_base, sizeof fit->absent_base, pack.absent_base);
    }
    MapNeeds needs = {0};
    Shortfall now;
    map_needs_gather(&needs, files, name, standing == MAP_IN_PACK);
    if (map_needs_compare(&needs, files, &now) && now.classes) {
        map_needs_describe(&needs, fit->missing);
        find_best_mod(files, &map, &needs, now.classes, fit);
    }
    map_needs_free(&needs);
    return *fit->missing && (*fit->mod || standing != MAP_BESIDE_CODE);
}

void map_fit_describe(const MapFit *fit, const char *map, const char *gap, char *text, size_t size)
{
    text_format(text, size, "%.*s uses entities that this game lacks: %s.%s", AT_MOST_BYTES(48, map), fit->missing,
                gap);
    const size_t length = strlen(text);
    if (!*fit->mod && *fit->absent_base)
        text_format(text + length, size - length, "It is built on %.*s, which is not installed.",
                    AT_MOST_BYTES(48, fit->absent_base));
    else if (!*fit->mod)
        text_append(text, size, "No installed mod fits it, so they will be left out.");
    else if (*fit->still_missing)
        text_format(text + length, size - length, "The mod %.*s has all but %s.", AT_MOST_BYTES(48, fit->mod),
                    fit->still_missing);
    else
        text_format(text + length, size - length, "The mod %.*s has them.", AT_MOST_BYTES(48, fit->mod));
}

bool map_fit_settle(const Files *files, const char *name, const char *mod, Import *import, Error *error)
{
    FoundMap map;
    char path[PATH_SIZE];
    const Standing standing = find_map(files, name, &map);
    *import = (Import){IMPORT_MAP};
    text_copy(import->name, sizeof import->name, name);
    text_copy(import->game, sizeof import->game, standing == MAP_IN_PACK ? map.game : mod);
    if (standing == MAP_AT_HOME)
        return error_set(error, ERROR_MISSING, "%s: has changed or gone", map.file);
    if (standing == MAP_IN_PACK)
        return installed_mod_set_base(files, map.game, mod, error);
    if (text_equal_fold(mod, map.game))
        return true;
    disk_resolve(path, map.info.source, map.file);
    Files *alone = installed_mod_glance(files, mod, error);
    const bool copied = alone && import_map_here(alone, path, import, error);
    text_copy(import->game, sizeof import->game, mod);
    files_destroy(alone);
    return copied;
}
