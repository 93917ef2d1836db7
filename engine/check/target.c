#include "engine/check/target.h"

#include "engine/base/text.h"
#include "engine/files/bundle.h"
#include "engine/files/disk_system.h"
#include "engine/files/file_kinds.h"
#include "engine/files/layout.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_IN_A_MOD = 4, CLASSIC_PAK_FILES = 2048 };

static void add(Target *target, Locations *files, Location file, const char *name)
{
    file.name = arena_copy_text(&target->arena, name);
    target->report->incomplete |= !file.name || !array_push(files, file);
}

/* A file on disk is taken as a PAK of one file with no header, so that it can have any name in the game. */
static void add_loose(Target *target, Locations *files, const char *folder, const DiskEntry *entry, const char *name)
{
    char path[PATH_SIZE];
    const char *kept = path_join(path, sizeof path, folder, entry->name) ? arena_copy_text(&target->arena, path) : NULL;
    if (kept)
        add(target, files, (Location){LOCATION_PAK, kept, .size = entry->info.size}, name);
}

static void complain(const Target *target, const char *file, const char *path, const Error *error)
{
    const size_t named = text_starts(error->text, path) && error->text[strlen(path)] == ':' ? strlen(path) + 2 : 0;
    report_add(target->report, FINDING_ERROR, file, "%s", error->text + named);
}

/* Lists a folder or an archive, which is `file` in the report. `path` must last as long as the target. */
static bool open_bundle(Target *target, Bundle *bundle, Layout *layout, const char *path, const char *file)
{
    Error error;
    const bool is_pak = text_ends_fold(*file ? file : path, ".pak");
    const bool opened = bundle_open(bundle, path, &error) && (bundle->is_folder || bundle_check_size(bundle, &error));
    *layout = (Layout){.roots = {""}};
    if (!opened ||
        (!is_pak && !layout_find_roots(layout, &bundle->files, &bundle->arena, &error) && error.kind != ERROR_MISSING))
        complain(target, file, path, &error);
    if (opened && is_pak && bundle->files.count > CLASSIC_PAK_FILES)
        report_add(target->report, FINDING_LIMIT, file, "holds %zu files; the classic limit is %d", bundle->files.count,
                   CLASSIC_PAK_FILES);
    return opened;
}

static bool find_place(const Layout *layout, size_t index, const char *name, char place[NAME_SIZE])
{
    if (!layout->places)
        return layout_plain_place(layout->roots[0] ? layout->roots[0] : "", name, place);
    const Place *found = &layout->places[index];
    return found->name && found->mod == 0 && text_copy(place, NAME_SIZE, found->name);
}

static void add_bundle(Target *target, Locations *files, const Bundle *bundle, const Layout *layout)
{
    for (size_t i = 0; i < bundle->files.count; i++) {
        const Location *file = &bundle->files.items[i];
        char place[NAME_SIZE];
        if (!find_place(layout, i, file->name, place))
            target->report->skipped++;
        else if (bundle->is_folder)
            add_loose(target, files, file->path, &(DiskEntry){file->name, {.size = file->size}}, place);
        else
            add(target, files, *file, place);
    }
}

/* Where a pack is on disk, or NULL. One inside an archive has to be put there first. */
static const char *reach_pack(Target *target, const Location *pack)
{
    if (pack->kind == LOCATION_PAK && pack->offset == 0)
        return pack->path;
    char path[PATH_SIZE];
    Error error = {ERROR_SYSTEM, "there is no user folder to unpack it in"};
    const bool named = target->user_root && disk_make_folders(target->user_root, &error) &&
                       text_format(path, sizeof path, "%s/.checking.%lu.%zu", target->user_root,
                                   disk_system_process_id(), target->unpacked.count);
    const char *kept = named ? arena_copy_text(&target->arena, path) : NULL;
    if (kept && array_push(&target->unpacked, kept) && bundle_copy_out(pack, kept, NULL, &error))
        return kept;
    complain(target, pack->name, pack->name, &error);
    return NULL;
}

static void add_pack(Target *target, const Location *pack)
{
    Bundle bundle = {0};
    report_begin_file(target->report);
    const char *path = reach_pack(target, pack);
    Layout layout;
    if (path && open_bundle(target, &bundle, &layout, path, pack->name))
        add_bundle(target, &target->files, &bundle, &layout);
    bundle_free(&bundle);
}

static int compare_backwards(const void *a, const void *b)
{
    return text_compare_fold(((const Location *)b)->name, ((const Location *)a)->name);
}

/* Adds the files of a mod's folder, and those of its packs, in the order that the game searches them. */
static void add_game_folder(Target *target, Locations *folder)
{
    if (!folder->count)
        return;
    NameMap paks = {0};
    qsort(folder->items, folder->count, sizeof *folder->items, compare_backwards);
    for (size_t i = 0; i < folder->count; i++) {
        const Location *file = &folder->items[i];
        if (!strchr(file->name, '/') && text_ends_fold(file->name, ".pk3"))
            add_pack(target, file);
        else if (!strchr(file->name, '/') && file_is_pack(file->name))
            target->report->incomplete |= !name_map_set(&paks, file->name, (uint32_t)i);
    }
    char name[32];
    uint32_t count = 0, place;
    while (text_format(name, sizeof name, "pak%u.pak", count) && name_map_find(&paks, name, NULL))
        count++;
    while (count-- > 0 && text_format(name, sizeof name, "pak%u.pak", count) && name_map_find(&paks, name, &place)) {
        add_pack(target, &folder->items[place]);
        name_map_remove(&paks, name);
    }
    for (size_t i = folder->count; i-- > 0;) {
        const Location *file = &folder->items[i];
        if (name_map_find(&paks, file->name, NULL))
            report_add(target->report, FINDING_WARNING, file->name,
                       "the game never opens it: PAKs are named pak0.pak, pak1.pak and so on, with no gap");
        else if (strchr(file->name, '/') || !file_is_pack(file->name))
            target->report->incomplete |= !array_push(&target->files, *file);
    }
    name_map_free(&paks);
}

static bool is_games_own_folder(const char *name)
{
    char folder[NAME_SIZE];
    return path_join(folder, sizeof folder, name, "") &&
           (file_marks_mod_root(folder) || text_equal_fold(name, "env") || text_equal_fold(name, "models"));
}

static void name_game(Target *target, const char *root)
{
    text_copy(target->game, sizeof target->game, path_leaf(root));
    path_folder(target->parent, sizeof target->parent, root);
}

/* The mod that a file, or one of the game's own folders, lies in. Failing that, the folder that holds it. */
static void find_root(const char *path, char root[PATH_SIZE])
{
    char folder[PATH_SIZE];
    text_copy(folder, sizeof folder, path);
    path_folder(root, PATH_SIZE, path);
    for (int depth = 0; depth <= DEEPEST_IN_A_MOD; depth++) {
        const bool found = is_games_own_folder(path_leaf(folder));
        path_folder(folder, sizeof folder, folder);
        if (found) {
            text_copy(root, PATH_SIZE, folder);
            return;
        }
    }
}

static void add_subfolder(Target *target, Locations *files, const char *root, const char *name)
{
    char path[PATH_SIZE], place[NAME_SIZE];
    Bundle bundle = {0};
    Error ignored;
    if (path_join(path, sizeof path, root, name))
        bundle_open(&bundle, path, &ignored);
    for (size_t i = 0; i < bundle.files.count; i++) {
        const Location *file = &bundle.files.items[i];
        if (path_join(place, sizeof place, name, file->name))
            add_loose(target, files, path, &(DiskEntry){file->name, {.size = file->size}}, place);
    }
    bundle_free(&bundle);
}

/* The name of a file that lies in no folder of the game's. */
static bool place_stray(char place[NAME_SIZE], const char *name)
{
    return path_join(place, NAME_SIZE, file_is_map_part(name) && !strchr(name, '/') ? "maps" : "", name);
}

/* `root` may be any folder at all, so only what the game would look in is listed. Its faults are not our target. */
static void add_surroundings(Target *target, const char *root)
{
    char path[PATH_SIZE], place[NAME_SIZE];
    DiskListing listing;
    Error ignored;
    Locations files = {0};
    Report unheard = {0}, *report = target->report;
    target->report = &unheard;
    const bool is_mod = disk_resolve(path, root, "progs.dat") || disk_resolve(path, root, "pak0.pak");
    disk_list(*root ? root : "/", &target->arena, &listing, &ignored);
    for (const DiskEntry *entry = listing.entries; listing.count--; entry++) {
        if (entry->info.is_folder && is_games_own_folder(entry->name))
            add_subfolder(target, &files, root, entry->name);
        else if (!entry->info.is_folder && (is_mod || !file_is_pack(entry->name)) && place_stray(place, entry->name))
            add_loose(target, &files, root, entry, place);
    }
    add_game_folder(target, &files);
    array_free(&files);
    report->incomplete |= unheard.incomplete;
    target->report = report;
    report_free(&unheard);
}

static void add_mod(Target *target, const char *path)
{
    Bundle bundle = {0};
    Locations files = {0};
    char root[PATH_SIZE];
    Layout layout;
    if (open_bundle(target, &bundle, &layout, path, "")) {
        /* An archive is checked as it would be installed, and a folder as it would be played. */
        if (!bundle.is_folder && layout.mod_count && !layout_place_files(&layout, &bundle.files, &bundle.arena)) {
            target->report->incomplete = true;
            layout.places = NULL;
        }
        const char *top = layout.roots[0] ? layout.roots[0] : "";
        const int wrapper = *top ? (int)strlen(top) - 1 : 0;
        text_format(root, sizeof root, "%s%s%.*s", path, wrapper ? "/" : "", wrapper, top);
        if (wrapper)
            report_add(target->report, FINDING_NOTE, "", "the mod is in %.*s%s", wrapper, top,
                       bundle.is_folder || layout.mod_count > 1 ? ", and all else is skipped" : "");
        name_game(target, root);
        add_bundle(target, &files, &bundle, &layout);
        add_game_folder(target, &files);
    }
    if (!bundle.is_folder)
        target->parent[0] = '\0';
    array_free(&files);
    bundle_free(&bundle);
}

bool target_gather(Target *target, const char *given)
{
    char absolute[PATH_SIZE], folder[PATH_SIZE], root[PATH_SIZE], place[NAME_SIZE];
    DiskInfo info;
    /* A file that is a link belongs where the link is. */
    path_folder(folder, sizeof folder, given);
    const char *parent = *folder ? folder : ".";
    const bool found = disk_stat(given, &info) && disk_absolute(absolute, info.is_folder ? given : parent) &&
                       (info.is_folder || path_join(absolute, sizeof absolute, absolute, path_leaf(given)));
    const char *path = found ? arena_copy_text(&target->arena, absolute) : NULL;
    if (!path) {
        report_add(target->report, FINDING_ERROR, "", "no such file or folder");
        return false;
    }
    const bool is_whole = info.is_folder ? !is_games_own_folder(path_leaf(path)) : text_ends_fold(path, ".zip");
    find_root(path, root);
    const char *name = path + strlen(root) + (path[strlen(root)] == '/');
    target->is_one_file = !is_whole && !info.is_folder && !file_is_pack(path);
    if (is_whole || file_is_pack(path))
        add_mod(target, path);
    else if (info.is_folder)
        add_subfolder(target, &target->files, root, name);
    else if (place_stray(place, name))
        add_loose(target, &target->files, root, &(DiskEntry){name, info}, place);

    target->own_count = target->files.count;
    if (!is_whole) {
        name_game(target, root);
        add_surroundings(target, root);
    }
    return true;
}

void target_free(Target *target)
{
    Error ignored;
    for (size_t i = 0; i < target->unpacked.count; i++)
        disk_remove(target->unpacked.items[i], &ignored);
    array_free(&target->unpacked);
    array_free(&target->files);
    arena_free(&target->arena);
}
