#include "engine/check/target.h"

#include "engine/base/text.h"
#include "engine/files/bundle.h"
#include "engine/files/disk_system.h"
#include "engine/files/file_kinds.h"
#include "engine/files/layout.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_IN_A_MOD = 4, CLASSIC_PAK_FILES = 2048 };

static void add(Subject *subject, Locations *files, Location file, const char *name)
{
    file.name = arena_copy_text(&subject->arena, name);
    subject->report->incomplete |= !file.name || !array_push(files, file);
}

/* A file on disk is taken as a PAK of one file with no header, so that it can have any name in the game. */
static void add_loose(Subject *subject, Locations *files, const char *folder, const DiskEntry *entry, const char *name)
{
    char path[PATH_SIZE];
    const char *kept =
        path_join(path, sizeof path, folder, entry->name) ? arena_copy_text(&subject->arena, path) : NULL;
    if (kept)
        add(subject, files, (Location){LOCATION_PAK, kept, .size = entry->info.size}, name);
}

static void complain(const Subject *subject, const char *file, const char *path, const Error *error)
{
    const size_t named = text_starts(error->text, path) && error->text[strlen(path)] == ':' ? strlen(path) + 2 : 0;
    report_add(subject->report, FINDING_ERROR, file, "%s", error->text + named);
}

/* Lists a folder or an archive, which is `file` in the report. `path` must last as long as the subject. */
static bool open_bundle(Subject *subject, Bundle *bundle, Layout *layout, const char *path, const char *file)
{
    Error error;
    const bool is_pak = text_ends_fold(*file ? file : path, ".pak");
    const bool opened = bundle_open(bundle, path, &error) && (bundle->is_folder || bundle_check_size(bundle, &error));
    *layout = (Layout){.tops = {""}};
    if (!opened ||
        (!is_pak && !layout_find_tops(layout, &bundle->files, &bundle->arena, &error) && error.kind != ERROR_MISSING))
        complain(subject, file, path, &error);
    if (opened && is_pak && bundle->files.count > CLASSIC_PAK_FILES)
        report_add(subject->report, FINDING_LIMIT, file, "holds %zu files; the classic limit is %d",
                   bundle->files.count, CLASSIC_PAK_FILES);
    return opened;
}

static bool find_place(const Layout *layout, size_t index, const char *name, char place[NAME_SIZE])
{
    if (!layout->places)
        return layout_plain_place(layout->tops[0] ? layout->tops[0] : "", name, place);
    const Place *found = &layout->places[index];
    return found->name && found->mod == 0 && text_copy(place, NAME_SIZE, found->name);
}

static void add_bundle(Subject *subject, Locations *files, const Bundle *bundle, const Layout *layout)
{
    for (size_t i = 0; i < bundle->files.count; i++) {
        const Location *file = &bundle->files.items[i];
        char place[NAME_SIZE];
        if (!find_place(layout, i, file->name, place))
            subject->report->skipped++;
        else if (bundle->is_folder)
            add_loose(subject, files, file->path, &(DiskEntry){file->name, {.size = file->size}}, place);
        else
            add(subject, files, *file, place);
    }
}

/* Where a pack is on disk, or NULL. One inside an archive has to be put there first. */
static const char *reach_pack(Subject *subject, const Location *pack)
{
    if (pack->kind == LOCATION_PAK && pack->offset == 0)
        return pack->path;
    char path[PATH_SIZE];
    Error error = {ERROR_SYSTEM, "there is no user folder to unpack it in"};
    const bool named = subject->user_root && disk_make_folders(subject->user_root, &error) &&
                       text_format(path, sizeof path, "%s/.checking.%lu.%zu", subject->user_root,
                                   disk_system_process_id(), subject->unpacked.count);
    const char *kept = named ? arena_copy_text(&subject->arena, path) : NULL;
    if (kept && array_push(&subject->unpacked, kept) && bundle_copy_out(pack, kept, NULL, &error))
        return kept;
    complain(subject, pack->name, pack->name, &error);
    return NULL;
}

static void add_pack(Subject *subject, const Location *pack)
{
    Bundle bundle = {0};
    report_begin_file(subject->report);
    const char *path = reach_pack(subject, pack);
    Layout layout;
    if (path && open_bundle(subject, &bundle, &layout, path, pack->name))
        add_bundle(subject, &subject->files, &bundle, &layout);
    bundle_free(&bundle);
}

static int compare_backwards(const void *a, const void *b)
{
    return text_compare_fold(((const Location *)b)->name, ((const Location *)a)->name);
}

/* Adds the files of a mod's folder, and those of its packs, in the order that the game searches them. */
static void add_game_folder(Subject *subject, Locations *folder)
{
    if (!folder->count)
        return;
    NameMap paks = {0};
    qsort(folder->items, folder->count, sizeof *folder->items, compare_backwards);
    for (size_t i = 0; i < folder->count; i++) {
        const Location *file = &folder->items[i];
        if (!strchr(file->name, '/') && text_ends_fold(file->name, ".pk3"))
            add_pack(subject, file);
        else if (!strchr(file->name, '/') && file_is_pack(file->name))
            subject->report->incomplete |= !name_map_set(&paks, file->name, (uint32_t)i);
    }
    char name[32];
    uint32_t count = 0, place;
    while (text_format(name, sizeof name, "pak%u.pak", count) && name_map_find(&paks, name, NULL))
        count++;
    while (count-- > 0 && text_format(name, sizeof name, "pak%u.pak", count) && name_map_find(&paks, name, &place)) {
        add_pack(subject, &folder->items[place]);
        name_map_remove(&paks, name);
    }
    for (size_t i = folder->count; i-- > 0;) {
        const Location *file = &folder->items[i];
        if (name_map_find(&paks, file->name, NULL))
            report_add(subject->report, FINDING_WARNING, file->name,
                       "the game never opens it: PAKs are named pak0.pak, pak1.pak and so on, with no gap");
        else if (strchr(file->name, '/') || !file_is_pack(file->name))
            subject->report->incomplete |= !array_push(&subject->files, *file);
    }
    name_map_free(&paks);
}

static bool is_games_own_folder(const char *name)
{
    char folder[NAME_SIZE];
    return path_join(folder, sizeof folder, name, "") &&
           (file_marks_the_top(folder) || text_equal_fold(name, "env") || text_equal_fold(name, "models"));
}

static void name_game(Subject *subject, const char *root)
{
    text_copy(subject->game, sizeof subject->game, path_leaf(root));
    path_folder(subject->parent, sizeof subject->parent, root);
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

static void add_subfolder(Subject *subject, Locations *files, const char *root, const char *name)
{
    char path[PATH_SIZE], place[NAME_SIZE];
    Bundle bundle = {0};
    Error ignored;
    if (path_join(path, sizeof path, root, name))
        bundle_open(&bundle, path, &ignored);
    for (size_t i = 0; i < bundle.files.count; i++) {
        const Location *file = &bundle.files.items[i];
        if (path_join(place, sizeof place, name, file->name))
            add_loose(subject, files, path, &(DiskEntry){file->name, {.size = file->size}}, place);
    }
    bundle_free(&bundle);
}

/* The name of a file that lies in no folder of the game's. */
static bool place_stray(char place[NAME_SIZE], const char *name)
{
    return path_join(place, NAME_SIZE, file_is_map_part(name) && !strchr(name, '/') ? "maps" : "", name);
}

/* `root` may be any folder at all, so only what the game would look in is listed. Its faults are not our subject. */
static void add_surroundings(Subject *subject, const char *root)
{
    char path[PATH_SIZE], place[NAME_SIZE];
    DiskListing listing;
    Error ignored;
    Locations files = {0};
    Report unheard = {0}, *report = subject->report;
    subject->report = &unheard;
    const bool is_mod = disk_resolve(path, root, "progs.dat") || disk_resolve(path, root, "pak0.pak");
    disk_list(*root ? root : "/", &subject->arena, &listing, &ignored);
    for (const DiskEntry *entry = listing.entries; listing.count--; entry++) {
        if (entry->info.is_folder && is_games_own_folder(entry->name))
            add_subfolder(subject, &files, root, entry->name);
        else if (!entry->info.is_folder && (is_mod || !file_is_pack(entry->name)) && place_stray(place, entry->name))
            add_loose(subject, &files, root, entry, place);
    }
    add_game_folder(subject, &files);
    array_free(&files);
    report->incomplete |= unheard.incomplete;
    subject->report = report;
    report_free(&unheard);
}

static void add_mod(Subject *subject, const char *path)
{
    Bundle bundle = {0};
    Locations files = {0};
    char root[PATH_SIZE];
    Layout layout;
    if (open_bundle(subject, &bundle, &layout, path, "")) {
        /* An archive is checked as it would be installed, and a folder as it would be played. */
        if (!bundle.is_folder && layout.mod_count && !layout_place_files(&layout, &bundle.files, &bundle.arena)) {
            subject->report->incomplete = true;
            layout.places = NULL;
        }
        const char *top = layout.tops[0] ? layout.tops[0] : "";
        const int wrapper = *top ? (int)strlen(top) - 1 : 0;
        text_format(root, sizeof root, "%s%s%.*s", path, wrapper ? "/" : "", wrapper, top);
        if (wrapper)
            report_add(subject->report, FINDING_NOTE, "", "the mod is in %.*s%s", wrapper, top,
                       bundle.is_folder || layout.mod_count > 1 ? ", and all else is skipped" : "");
        name_game(subject, root);
        add_bundle(subject, &files, &bundle, &layout);
        add_game_folder(subject, &files);
    }
    if (!bundle.is_folder)
        subject->parent[0] = '\0';
    array_free(&files);
    bundle_free(&bundle);
}

bool subject_gather(Subject *subject, const char *given)
{
    char absolute[PATH_SIZE], folder[PATH_SIZE], root[PATH_SIZE], place[NAME_SIZE];
    DiskInfo info;
    /* A file that is a link belongs where the link is. */
    path_folder(folder, sizeof folder, given);
    const char *parent = *folder ? folder : ".";
    const bool found = disk_stat(given, &info) && disk_absolute(absolute, info.is_folder ? given : parent) &&
                       (info.is_folder || path_join(absolute, sizeof absolute, absolute, path_leaf(given)));
    const char *path = found ? arena_copy_text(&subject->arena, absolute) : NULL;
    if (!path) {
        report_add(subject->report, FINDING_ERROR, "", "no such file or folder");
        return false;
    }
    const bool is_whole = info.is_folder ? !is_games_own_folder(path_leaf(path)) : text_ends_fold(path, ".zip");
    find_root(path, root);
    const char *name = path + strlen(root) + (path[strlen(root)] == '/');
    subject->is_one_file = !is_whole && !info.is_folder && !file_is_pack(path);
    if (is_whole || file_is_pack(path))
        add_mod(subject, path);
    else if (info.is_folder)
        add_subfolder(subject, &subject->files, root, name);
    else if (place_stray(place, name))
        add_loose(subject, &subject->files, root, &(DiskEntry){name, info}, place);

    subject->own_count = subject->files.count;
    if (!is_whole) {
        name_game(subject, root);
        add_surroundings(subject, root);
    }
    return true;
}

void subject_free(Subject *subject)
{
    Error ignored;
    for (size_t i = 0; i < subject->unpacked.count; i++)
        disk_remove(subject->unpacked.items[i], &ignored);
    array_free(&subject->unpacked);
    array_free(&subject->files);
    arena_free(&subject->arena);
}
