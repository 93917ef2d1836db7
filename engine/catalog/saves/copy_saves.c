/* other_engine_copy_saves of other_engines.h. */
#include "engine/base/array.h"
#include "engine/base/name_map.h"
#include "engine/base/text.h"
#include "engine/catalog/installs/other_engines.h"
#include "engine/files/disk.h"

#include <string.h>

typedef struct {
    const OtherEngine *engine;
    const SearchPath *search;
    size_t copied;
    Arena scratch; /* for one save */
    bool failed;
    Error *first_error;
} Copier;

/* One folder of the user folder, such as "id1/autosave". A copy there would hide a file of the same name beside the
 * game, so those names count as taken too. */
typedef struct {
    char folder[PATH_SIZE];
    Arena arena;
    NameMap taken; /* to a place in `paths` */
    ARRAY(const char *) paths;
} Destination;

static void note_failure(Copier *copier, const Error *error)
{
    if (!copier->failed)
        *copier->first_error = *error;
    copier->failed = true;
}

static bool take_name(Destination *to, const char *folder, const char *name, Error *error)
{
    char path[PATH_SIZE];
    const char *kept = path_join(path, sizeof path, folder, name) ? arena_copy_text(&to->arena, path) : NULL;
    return (kept && array_push(&to->paths, kept) &&
            name_map_set(&to->taken, path_leaf(kept), (uint32_t)to->paths.count - 1)) ||
           error_out_of_memory(error);
}

/* The user folder comes last, as its files win. */
static bool survey(Destination *to, const SearchPath *search, const char *folder, Error *error)
{
    for (size_t root = 0; root <= search->root_count; root++) {
        DiskListing listing = {0};
        if (disk_resolve(to->folder, root < search->root_count ? search->roots[root] : search->user_root, folder) &&
            disk_is_folder(to->folder) && !disk_list(to->folder, &to->arena, &listing, error))
            return false;
        for (size_t i = 0; i < listing.count; i++)
            if (!take_name(to, to->folder, listing.entries[i].name, error))
                return false;
    }
    return *to->folder || error_set(error, ERROR_LIMIT, "%s: the path is too long", folder);
}

static bool holds(const char *path, Bytes save, Arena *scratch)
{
    DiskInfo info;
    Bytes there;
    Error ignored;
    return disk_stat(path, &info) && info.size == save.size && disk_read(path, scratch, &there, &ignored) &&
           there.size == save.size && memcmp(there.data, save.data, save.size) == 0;
}

static bool copy_save(Copier *copier, const char *folder, const DiskEntry *file, Destination *to, Error *error)
{
    char path[PATH_SIZE], stem[PATH_SIZE], name[PATH_SIZE];
    Bytes save;
    arena_reset(&copier->scratch);
    path_join(path, sizeof path, folder, file->name);
    if (!disk_read(path, &copier->scratch, &save, error))
        return false;
    path_with_extension(stem, sizeof stem, file->name, "");
    text_copy(name, sizeof name, file->name);
    uint32_t place;
    for (int number = 1; name_map_find(&to->taken, name, &place); number++) {
        if (holds(to->paths.items[place], save, &copier->scratch))
            return true;
        text_format(name, sizeof name, number == 1 ? "%s_%s.sav" : "%s_%s%d.sav", stem, copier->engine->name, number);
    }
    if (!path_join(path, sizeof path, to->folder, name))
        return error_set(error, ERROR_LIMIT, "%s: the path is too long", name);
    if (!disk_write_copy(path, save, error))
        return false;
    disk_set_modified(path, file->info);
    copier->copied++;
    return take_name(to, to->folder, name, error);
}

/* Depth 0 is the engine's folder, 1 a game's, and 2 that game's autosaves. */
static void copy_folder(Copier *copier, const char *folder, int depth)
{
    char from[PATH_SIZE], inner[PATH_SIZE];
    Destination to = {0};
    DiskListing listing = {0};
    Error error;
    if (path_join(from, sizeof from, copier->engine->folder, folder) &&
        !((depth == 0 || survey(&to, copier->search, folder, &error)) && disk_list(from, &to.arena, &listing, &error)))
        note_failure(copier, &error);
    for (size_t i = 0; i < listing.count; i++) {
        const DiskEntry *entry = &listing.entries[i];
        if (entry->name[0] == '.' || !path_join(inner, sizeof inner, folder, entry->name))
            continue;
        if (entry->info.is_folder && (depth == 0 || (depth == 1 && text_equal_fold(entry->name, "autosave"))))
            copy_folder(copier, inner, depth + 1);
        else if (!entry->info.is_folder && depth > 0 && text_ends_fold(entry->name, ".sav") &&
                 !copy_save(copier, from, entry, &to, &error))
            note_failure(copier, &error);
    }
    name_map_free(&to.taken);
    array_free(&to.paths);
    arena_free(&to.arena);
}

bool other_engine_copy_saves(const OtherEngine *engine, const SearchPath *search, size_t *copied, Error *error)
{
    Copier copier = {engine, search, .first_error = error};
    if (search->user_root)
        copy_folder(&copier, "", 0);
    arena_free(&copier.scratch);
    *copied = copier.copied;
    return !copier.failed;
}
