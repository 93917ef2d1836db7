#include "engine/files/index.h"

#include "engine/base/text.h"
#include "engine/files/file_kinds.h"
#include "engine/files/layout.h"
#include "engine/files/walk.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Index *index;
    const Log *log;
    uint32_t game;
    const char *folder; /* the game folder on disk */
    size_t loose_count;
    bool over_base_game; /* it is the user's folder for the base game, and an install has been scanned already */
    bool is_other_game;  /* and it has been found to hold a whole game of its own */
    Arena scratch;
} Scan;

/* Names go into commands and saves, between quotation marks or on a line of their own. A loose file's name may also
 * hold a backslash, which a lookup would take for the end of a folder. */
static bool can_be_asked_for(const char *name)
{
    while (*name != '"' && *name != '\\' && (uint8_t)*name >= ' ')
        name++;
    return !*name;
}

static bool set_entry(Index *index, IndexEntry entry)
{
    if (!can_be_asked_for(entry.location.name)) {
        index->odd_name = entry.location.name;
        return true;
    }
    uint32_t place;
    if (name_map_find(&index->places, entry.location.name, &place)) {
        IndexEntry *old = &index->entries.items[place];
        const bool is_same_file = old->location.kind == LOCATION_LOOSE && entry.location.kind == LOCATION_LOOSE &&
                                  text_equal(old->location.path, entry.location.path) &&
                                  text_equal(old->location.name, entry.location.name);
        entry.covers = old->covers || (!old->removed && !is_same_file);
        entry.is_known = entry.is_known || old->is_known;
        *old = entry;
        return true;
    }
    place = (uint32_t)index->entries.count;
    return array_push(&index->entries, entry) &&
           array_push(&index->sorted, (NameMapEntry){.name = entry.location.name, .value = place}) &&
           name_map_set(&index->places, entry.location.name, place);
}

/* These return false only when memory runs out. */

/* The pack or folder that is being scanned joins the sources afterwards. */
static uint32_t current_source(const Scan *scan)
{
    return (uint32_t)scan->index->sources.count;
}

static bool add_landmark(Scan *scan, const char *path, DiskInfo info)
{
    const IndexLandmark landmark = {arena_copy_text(&scan->index->arena, path), info};
    return landmark.path && array_push(&scan->index->landmarks, landmark);
}

static bool add_folder(void *user, const char *name, const DiskInfo *info, const DiskListing *listing)
{
    Scan *scan = user;
    IndexFolder folder = {arena_copy_text(&scan->index->arena, name), current_source(scan),
                          .is_other_game = scan->is_other_game};
    index_describe_folder(&folder, info, listing);
    return folder.name && array_push(&scan->index->folders, folder);
}

static bool add_loose(void *user, const char *name, const DiskInfo *info)
{
    Scan *scan = user;
    IndexEntry *winner = scan->is_other_game ? index_find(scan->index, name) : NULL;
    if (winner) {
        winner->covers = true;
        return true;
    }
    const Location location = {LOCATION_LOOSE, scan->folder, arena_copy_text(&scan->index->arena, name), info->size};
    scan->loose_count++;
    return location.name && set_entry(scan->index, (IndexEntry){location, info->modified, scan->game, info->nanoseconds,
                                                                current_source(scan)});
}

/* People zip a mod's folder in place of what is in it. Such a pack's files are found without the folder's name too. */
static bool scan_wrapped(Scan *scan, const Locations *files, int64_t modified)
{
    Layout layout = {0};
    Error error;
    if (!layout_find_roots(&layout, files, &scan->scratch, &error))
        return error.kind != ERROR_MEMORY;
    const char *top = layout.roots[0];
    for (size_t i = files->count; strlen(top) == strcspn(top, "/") + 1 && i-- > 0;) {
        IndexEntry entry = {files->items[i], modified, scan->game, .source = current_source(scan)};
        if (!text_starts(entry.location.name, top))
            continue;
        entry.location.name += strlen(top);
        if (!set_entry(scan->index, entry))
            return false;
    }
    return true;
}

static bool is_whole_game(const Locations *files)
{
    bool has_palette = false, has_wad = false;
    for (size_t i = 0; i < files->count; i++) {
        has_palette |= text_equal_fold(files->items[i].name, "gfx/palette.lmp");
        has_wad |= text_equal_fold(files->items[i].name, "gfx.wad");
    }
    return has_palette && has_wad;
}

/* Takes only the names that start with `prefix`. */
static bool scan_pack(Scan *scan, const char *folder, const DiskEntry *pack, const char *prefix)
{
    char joined[PATH_SIZE];
    path_join(joined, sizeof joined, folder, pack->name);
    FileInfo source = {0, scan->game, arena_copy_text(&scan->index->arena, joined), true, pack->info.modified};
    if (!source.source || !add_landmark(scan, joined, pack->info))
        return false;
    Locations files = {0};
    Error error;
    if (!pack_list(source.source, &scan->index->arena, &files, &error)) {
        log_warning(scan->log, "%s", error.text);
        array_free(&files);
        return error.kind != ERROR_MEMORY;
    }
    /* A copy of the game in the user's folder is an install of its own, and must not cover the one that was chosen. */
    const bool whole_game = scan->over_base_game && is_whole_game(&files);
    scan->is_other_game |= whole_game;
    if (whole_game || (scan->is_other_game && text_ends_fold(pack->name, ".pak"))) {
        log_info(scan->log, "%s is part of another copy of the game, and is not used", source.source);
        array_free(&files);
        return true;
    }
    bool fits = !text_ends_fold(pack->name, ".pk3") || scan_wrapped(scan, &files, source.modified);
    /* Backwards, because the first of two files with one name is the one that Quake finds. */
    for (size_t i = files.count; fits && i-- > 0;) {
        if (!text_starts_fold(files.items[i].name, prefix))
            continue;
        fits = set_entry(scan->index,
                         (IndexEntry){files.items[i], source.modified, scan->game, .source = current_source(scan)});
        source.size++;
    }
    array_free(&files);
    return fits && array_push(&scan->index->sources, source);
}

static const DiskEntry *find_file(const DiskListing *listing, const char *name)
{
    for (size_t i = 0; i < listing->count; i++)
        if (!listing->entries[i].info.is_folder && text_equal_fold(listing->entries[i].name, name))
            return &listing->entries[i];
    return NULL;
}

/* From the loser to the winner: loose files, numbered PAKs, PK3s by name. */
static bool scan_game_folder(Scan *scan, const char *path)
{
    DiskListing listing;
    Error error;
    DiskInfo info = {0};
    arena_reset(&scan->scratch);
    disk_stat(path, &info);
    if (!disk_list(path, &scan->scratch, &listing, &error)) {
        scan->index->needs_build = true;
        log_warning(scan->log, "%s", error.text);
        return error.kind != ERROR_MEMORY;
    }
    scan->folder = arena_copy_text(&scan->index->arena, path);
    scan->loose_count = 0;
    char palette[PATH_SIZE];
    scan->is_other_game =
        scan->over_base_game && find_file(&listing, "gfx.wad") && disk_resolve(palette, path, "gfx/palette.lmp");
    Walk walk = {path, add_loose, scan, add_folder, scan->index->path.is_shallow ? "maps" : NULL};
    if (!scan->folder || !add_folder(scan, "", &info, &listing) || !walk_files(&walk, &listing) ||
        !array_push(&scan->index->sources, (FileInfo){scan->loose_count, scan->game, scan->folder}))
        return false;
    if (walk.unlisted.kind != ERROR_NONE)
        log_warning(scan->log, "%s", walk.unlisted.text);
    if (walk.cut_short)
        log_warning(scan->log, "%s: only the first %d loose files are used", path, WALK_MAX_ENTRIES);

    int number = 0;
    for (;; number++) {
        char name[32];
        text_format(name, sizeof name, "pak%d.pak", number);
        const DiskEntry *pak = find_file(&listing, name);
        if (!pak)
            break;
        if (!scan_pack(scan, path, pak, ""))
            return false;
    }
    for (const DiskEntry *entry = listing.entries; listing.count--; entry++) {
        if (entry->info.is_folder || entry->name[0] == '.')
            continue;
        if (text_ends_fold(entry->name, ".pk3") && !scan_pack(scan, path, entry, ""))
            return false;
        const int pak = file_pak_number(entry->name);
        if (text_ends_fold(entry->name, ".pak") && (pak < 0 || pak > number))
            log_info(scan->log, "%s/%s is not used, unless it is renamed to pak%d.pak", path, entry->name, number);
    }
    return true;
}

/* Older builds of the re-release keep their text in their own engine's archive, beside id1. */
static bool scan_rerelease_text(Scan *scan, const char *root)
{
    char path[PATH_SIZE];
    DiskEntry archive;
    if (!disk_resolve(path, root, "QuakeEX.kpf") || !disk_stat(path, &archive.info))
        return true;
    archive.name = path_leaf(path);
    return scan_pack(scan, root, &archive, "localization/");
}

static bool scan_game(Scan *scan, const SearchPath *path)
{
    bool found = false;
    for (size_t i = 0; i < path->root_count + (path->user_root != NULL); i++) {
        const bool is_user = i == path->root_count;
        const char *root = is_user ? path->user_root : path->roots[i];
        char folder[PATH_SIZE];
        if (!is_user && path->user_root && disk_same(root, path->user_root))
            continue;
        if (!disk_resolve(folder, root, path->games[scan->game])) {
            if (!add_landmark(scan, folder, (DiskInfo){0}))
                return false;
            continue;
        }
        scan->over_base_game = is_user && found && scan->game == 0;
        found = true;
        if (!scan_game_folder(scan, folder))
            return false;
    }
    if (!found)
        log_warning(scan->log, "there is no game folder named %s", path->games[scan->game]);
    return true;
}

static const char *const *copy_texts(Arena *arena, const char *const *texts, size_t count)
{
    const char **copy = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = arena_copy_text(arena, texts[i]);
        if (!copy[i])
            return NULL;
    }
    return copy;
}

static bool copy_path(Index *index, const SearchPath *path)
{
    Arena *arena = &index->arena;
    index->path = (SearchPath){copy_texts(arena, path->roots, path->root_count), path->root_count,
                               copy_texts(arena, path->games, path->game_count), path->game_count,
                               .is_shallow = path->is_shallow};
    if (!index->path.roots || !index->path.games)
        return false;
    if (!path->user_root)
        return true;
    char folder[PATH_SIZE];
    disk_resolve(folder, path->user_root, path->games[path->game_count - 1]);
    index->write_folder = arena_copy_text(arena, folder);
    index->path.user_root = arena_copy_text(arena, path->user_root);
    return index->write_folder && index->path.user_root;
}

static int compare_names(const void *a, const void *b)
{
    return text_compare_fold(((const NameMapEntry *)a)->name, ((const NameMapEntry *)b)->name);
}

static void sort_names(Index *index)
{
    if (index->sorted.count)
        qsort(index->sorted.items, index->sorted.count, sizeof *index->sorted.items, compare_names);
}

bool index_build(Index *index, const SearchPath *path, const Log *log, Error *error)
{
    if (!path->game_count)
        return error_set(error, ERROR_MISSING, "no game folder was named");
    for (size_t i = 0; i < path->game_count; i++)
        if (!files_name_is_safe(path->games[i]))
            return error_set(error, ERROR_FORMAT, "%s: a game is named by a folder inside the base directory",
                             path->games[i]);

    Scan scan = {index, log};
    bool fits = copy_path(index, path);
    for (size_t i = 0; fits && !path->is_shallow && i < path->root_count; i++)
        fits = scan_rerelease_text(&scan, path->roots[i]);
    for (; fits && scan.game < path->game_count; scan.game++)
        fits = scan_game(&scan, path);
    if (index->odd_name)
        log_info(log, "Files with a quotation mark or a control character in their names are not used, such as %s",
                 index->odd_name);
    arena_free(&scan.scratch);
    sort_names(index);
    return fits || error_out_of_memory(error);
}

bool index_add_game(Index *index, const char *game, const Location *files, size_t count)
{
    SearchPath *path = &index->path;
    const char **games = ARENA_NEW(&index->arena, const char *, path->game_count + 1);
    if (!games)
        return false;
    for (size_t i = 0; i < path->game_count; i++)
        games[i] = path->games[i];
    games[path->game_count++] = game;
    path->games = games;
    index->needs_build = true;
    bool fits = true;
    for (size_t i = count; fits && i-- > 0;)
        fits = set_entry(index, (IndexEntry){files[i], .game = (uint32_t)path->game_count - 1});
    sort_names(index);
    return fits;
}

void index_free(Index *index)
{
    array_free(&index->sources);
    array_free(&index->entries);
    array_free(&index->sorted);
    array_free(&index->folders);
    array_free(&index->landmarks);
    name_map_free(&index->places);
    arena_free(&index->arena);
    *index = (Index){0};
}

bool index_insert(Index *index, IndexEntry entry)
{
    uint32_t place;
    const char *name = entry.location.name;
    const char *old = name_map_find(&index->places, name, &place) ? index->entries.items[place].location.name : "";
    entry.location.name = text_equal(old, name) ? old : arena_copy_text(&index->arena, name);
    if (!entry.location.name)
        return false;
    const size_t count = index->sorted.count, at = index_lower_bound(index, entry.location.name);
    const bool fits = set_entry(index, entry);
    if (index->sorted.count > count) {
        NameMapEntry *sorted = index->sorted.items;
        const NameMapEntry added = sorted[count];
        memmove(sorted + at + 1, sorted + at, (count - at) * sizeof *sorted);
        sorted[at] = added;
    }
    return fits;
}

void index_remove(Index *index, IndexEntry *entry)
{
    entry->removed = true;
    index->needs_build |= entry->covers;
}

IndexEntry *index_find(const Index *index, const char *name)
{
    /* Mods that were made on Windows ask for "sound\x.wav" and "sound//x.wav", and get away with it there. */
    char plain[NAME_SIZE];
    uint32_t place;
    if (!path_with_plain_slashes(plain, sizeof plain, name) || !name_map_find(&index->places, plain, &place) ||
        index->entries.items[place].removed)
        return NULL;
    return &index->entries.items[place];
}

size_t index_lower_bound(const Index *index, const char *name)
{
    size_t low = 0, high = index->sorted.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (text_compare_fold(index->sorted.items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
