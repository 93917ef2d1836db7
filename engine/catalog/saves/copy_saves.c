/* other_engine_copy_saves of other_engines.h. */
#include "engine/base/text.h"
#include "engine/catalog/installs/other_engines.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/files/disk.h"

#include <string.h>

enum { MOST_NAMESAKES = 999 };

typedef struct {
    const OtherEngine *engine;
    const SearchPath *search;
    size_t copied;
    Arena scratch; /* for one save */
    bool failed;
    Error *first_error;
} Copier;

static void note_failure(Copier *copier, const Error *error)
{
    if (!copier->failed)
        *copier->first_error = *error;
    copier->failed = true;
}

typedef enum { NAME_FREE, NAME_TAKEN, NAME_HOLDS_THE_SAME } NameUse;

/* A copy in the user folder would hide a file of the same name beside the game. */
static NameUse look_at_name(Copier *copier, const char *name, Bytes save)
{
    const SearchPath *search = copier->search;
    for (size_t i = search->root_count + 1; i-- > 0;) {
        char path[PATH_SIZE];
        DiskInfo info;
        Bytes there;
        Error ignored;
        if (!disk_resolve(path, i < search->root_count ? search->roots[i] : search->user_root, name))
            continue;
        const bool same = disk_stat(path, &info) && info.size == save.size &&
                          disk_read(path, &copier->scratch, &there, &ignored) && there.size == save.size &&
                          memcmp(there.data, save.data, save.size) == 0;
        return same ? NAME_HOLDS_THE_SAME : NAME_TAKEN;
    }
    return NAME_FREE;
}

/* `file` is a path below the engine's folder. */
static bool copy_save(Copier *copier, const char *file, DiskInfo info, Error *error)
{
    char path[PATH_SIZE], stem[PATH_SIZE], name[PATH_SIZE];
    Bytes save;
    arena_reset(&copier->scratch);
    path_join(path, sizeof path, copier->engine->folder, file);
    if (!disk_read(path, &copier->scratch, &save, error))
        return false;
    path_with_extension(stem, sizeof stem, file, "");
    text_copy(name, sizeof name, file);
    for (int number = 1; number <= MOST_NAMESAKES; number++) {
        const NameUse use = look_at_name(copier, name, save);
        if (use == NAME_HOLDS_THE_SAME)
            return true;
        if (use == NAME_FREE) {
            disk_resolve(path, copier->search->user_root, name);
            if (!disk_write(path, save, error))
                return false;
            disk_set_modified(path, info);
            copier->copied++;
            return true;
        }
        if (number == 1)
            text_format(name, sizeof name, "%s_%s.sav", stem, copier->engine->name);
        else
            text_format(name, sizeof name, "%s_%s%d.sav", stem, copier->engine->name, number);
    }
    return error_set(error, ERROR_LIMIT, "%s: %d saves have that name", file, MOST_NAMESAKES);
}

/* Depth 0 is the engine's folder, 1 a game's, and 2 that game's autosaves. */
static void copy_folder(Copier *copier, const char *folder, int depth)
{
    char path[PATH_SIZE];
    Arena arena = {0};
    DiskListing listing = {0};
    Error error;
    if (path_join(path, sizeof path, copier->engine->folder, folder) && !disk_list(path, &arena, &listing, &error))
        note_failure(copier, &error);
    for (size_t i = 0; i < listing.count; i++) {
        const DiskEntry *entry = &listing.entries[i];
        if (entry->name[0] == '.' || !path_join(path, sizeof path, folder, entry->name))
            continue;
        if (entry->info.is_folder && (depth == 0 || (depth == 1 && text_equal_fold(entry->name, "autosave"))))
            copy_folder(copier, path, depth + 1);
        else if (!entry->info.is_folder && depth > 0 && text_ends_fold(entry->name, ".sav") &&
                 !copy_save(copier, path, entry->info, &error))
            note_failure(copier, &error);
    }
    arena_free(&arena);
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
