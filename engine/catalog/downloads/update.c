#include "engine/catalog/downloads/update.h"

#include "engine/base/name_map.h"
#include "engine/base/text.h"
#include "engine/files/bundle.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"

#include <string.h>

/* A file that must be replaced, but may be the player's own, is moved here. */
#define REPLACED_FOLDER ".replaced"

void name_summary_add(NameSummary *name_summary, const char *name)
{
    if (name_summary->count++ == name_summary->named &&
        strlen(name_summary->text) + strlen(name) + 3 < sizeof name_summary->text) {
        text_append(name_summary->text, sizeof name_summary->text, name_summary->named++ ? ", " : "");
        text_append(name_summary->text, sizeof name_summary->text, name);
    }
}

void name_summary_log(const NameSummary *name_summary, const Log *log, const char *heading)
{
    if (name_summary->count > name_summary->named)
        log_info(log, "%s: %s and %zu more", heading, name_summary->text, name_summary->count - name_summary->named);
    else if (name_summary->count)
        log_info(log, "%s: %s", heading, name_summary->text);
}

typedef enum { FILE_FOREIGN, FILE_EDITED, FILE_AS_BROUGHT } Standing;

typedef struct {
    const char *folder;
    const Manifest *manifest; /* of what is coming; NULL if nothing is */
    Bundle present;
    NameMap indices;
    Standing *standings; /* for each that is present */
    bool *spared;        /* likewise; used in a folder with no manifest */
    uint32_t *checksums; /* likewise; set for those that are unchanged since they were installed */
    Manifest old;
    NameMap coming; /* the names in the new record */
    UpdateKind kind;
    NameSummary kept, set_aside;
} Update;

static const Location *find_present(const Update *update, const char *name, uint32_t *index)
{
    return name_map_find(&update->indices, name, index) ? &update->present.files.items[*index] : NULL;
}

static bool is_same(const Location *present, const ManifestFile *file)
{
    uint32_t checksum;
    Error unread;
    return present->size == file->size && bundle_checksum(present, &checksum, &unread) && checksum == file->checksum;
}

static bool survey(Update *update, Error *error)
{
    Arena *arena = &update->present.arena;
    if (!bundle_open(&update->present, update->folder, error) ||
        !manifest_read(&update->old, update->folder, arena, error))
        return false;
    const Locations *files = &update->present.files;
    update->standings = ARENA_NEW(arena, Standing, files->count + 1);
    update->checksums = ARENA_NEW(arena, uint32_t, files->count + 1);
    bool fits = update->standings && update->checksums;
    for (uint32_t i = 0; fits && i < files->count; i++)
        fits = name_map_set(&update->indices, files->items[i].name, i);
    for (size_t i = 0; fits && i < update->old.files.count; i++) {
        const ManifestFile *file = &update->old.files.items[i];
        uint32_t index;
        const Location *present = find_present(update, file->name, &index);
        if (present && update->standings[index] != FILE_AS_BROUGHT) {
            update->standings[index] = is_same(present, file) ? FILE_AS_BROUGHT : FILE_EDITED;
            update->checksums[index] = file->checksum;
        }
    }
    return fits || error_out_of_memory(error);
}

static void update_free(Update *update)
{
    manifest_free(&update->old);
    name_map_free(&update->indices);
    name_map_free(&update->coming);
    bundle_free(&update->present);
}

static bool move_file(const char *from_folder, const char *from_name, const char *to, Error *error)
{
    char from[PATH_SIZE], parent[PATH_SIZE];
    path_join(from, sizeof from, from_folder, from_name);
    path_folder(parent, sizeof parent, to);
    return disk_make_folders(parent, error) && disk_rename(from, to, error);
}

static bool set_aside(Update *update, const char *name, Error *error)
{
    char path[PATH_SIZE];
    text_format(path, sizeof path, "%s/" REPLACED_FOLDER "/%s", update->folder, name);
    for (int number = 2; disk_stat(path, NULL); number++)
        text_format(path, sizeof path, "%s/" REPLACED_FOLDER "/%d/%s", update->folder, number, name);
    name_summary_add(&update->set_aside, name);
    return move_file(update->folder, name, path, error);
}

/* Also removes the folders that this leaves empty. */
static bool remove_file(const Update *update, const char *name, Error *error)
{
    char path[PATH_SIZE];
    Error not_empty;
    path_join(path, sizeof path, update->folder, name);
    if (!disk_remove(path, error))
        return false;
    while (path_folder(path, sizeof path, path) && strlen(path) > strlen(update->folder) &&
           disk_remove(path, &not_empty))
        continue;
    return true;
}

/* Whether a file is the player's own. With no manifest, only its type can tell. */
static bool is_players(const Update *update, const char *name)
{
    char map[NAME_SIZE];
    uint32_t coming, present;
    if (text_ends_fold(name, ".ent") && path_with_extension(map, sizeof map, name, ".bsp"))
        return !name_map_find(&update->coming, map, &coming) || !find_present(update, map, &present) ||
               is_same(&update->present.files.items[present], &update->manifest->files.items[coming]);
    return text_ends_fold(name, ".sav") || text_ends_fold(name, ".dem") || text_starts_fold(name, "data/");
}

static bool place_new_file(const Update *update, const char *staged, const char *name, size_t *moved, Error *error)
{
    char folder[NAME_SIZE], path[PATH_SIZE];
    path_folder(folder, sizeof folder, name);
    text_copy(path, sizeof path, update->folder);
    if (*folder)
        disk_resolve(path, update->folder, folder);
    path_join(path, sizeof path, path, path_leaf(name));
    /* On Windows, AUTOEX~1.CFG is a second name of a file that is there already. */
    if (disk_stat(path, NULL) && !disk_is_folder(path))
        return true;
    ++*moved;
    return move_file(staged, name, path, error);
}

static bool is_kept_aside(const Update *update, const char *name)
{
    return update->kind == UPDATE_WITH_FEWER_LEVELS && (file_is_pack(name) || file_is_level(name));
}

static bool bring(Update *update, const char *staged, const ManifestFile *file, size_t *moved, Error *error)
{
    uint32_t index;
    const Location *present = find_present(update, file->name, &index);
    if (!present)
        return place_new_file(update, staged, file->name, moved, error);
    const Standing standing = update->standings[index];
    if (standing == FILE_AS_BROUGHT ? update->checksums[index] == file->checksum && present->size == file->size
                                    : is_same(present, file))
        return true;
    /* A pack that has changed is more likely to be damaged than edited. */
    if (standing != FILE_AS_BROUGHT && (*update->old.download ? !file_is_pack(file->name) : update->spared[index])) {
        name_summary_add(&update->kept, present->name);
        return true;
    }
    char path[PATH_SIZE];
    path_join(path, sizeof path, update->folder, present->name);
    ++*moved;
    return ((standing == FILE_AS_BROUGHT && !is_kept_aside(update, file->name)) ||
            set_aside(update, present->name, error)) &&
           move_file(staged, file->name, path, error);
}

/* Takes out what the new version lacks. With no record, that is the packs, which would hide the new files. */
static bool retire(Update *update, Error *error)
{
    bool done = true;
    for (size_t i = 0; done && i < update->present.files.count; i++) {
        const char *name = update->present.files.items[i].name;
        const Standing standing = update->standings[i];
        if (name_map_find(&update->coming, name, NULL))
            continue;
        if (standing == FILE_AS_BROUGHT ? is_kept_aside(update, name)
                                        : update->manifest && !strchr(name, '/') && file_is_pack(name) &&
                                              (standing == FILE_EDITED || !*update->old.download))
            done = set_aside(update, name, error);
        else if (standing == FILE_AS_BROUGHT)
            done = remove_file(update, name, error);
        else if (standing == FILE_EDITED)
            name_summary_add(&update->kept, name);
    }
    return done;
}

/* The new record with the old one's files: all of them, or only those that it does not replace. */
static bool write_both_records(const Update *update, bool all, Error *error)
{
    Manifest both = update->kind == UPDATE_PATCH ? update->old : *update->manifest;
    memset(&both.files, 0, sizeof both.files);
    both.is_incomplete = all;
    bool fits = true;
    for (size_t i = 0; fits && i < update->old.files.count; i++)
        if (all || !name_map_find(&update->coming, update->old.files.items[i].name, NULL))
            fits = array_push(&both.files, update->old.files.items[i]);
    for (size_t i = 0; fits && i < update->manifest->files.count; i++)
        fits = array_push(&both.files, update->manifest->files.items[i]);
    const bool written = fits ? manifest_write(&both, update->folder, error) : error_out_of_memory(error);
    manifest_free(&both);
    return written;
}

static bool meet_new_record(Update *update, Error *error)
{
    const Locations *present = &update->present.files;
    update->spared = ARENA_NEW(&update->present.arena, bool, present->count + 1);
    bool fits = update->spared != NULL;
    for (uint32_t i = 0; fits && i < update->manifest->files.count; i++)
        fits = name_map_set(&update->coming, update->manifest->files.items[i].name, i);
    for (size_t i = 0; fits && !*update->old.download && i < present->count; i++)
        update->spared[i] = is_players(update, present->items[i].name);
    return fits || error_out_of_memory(error);
}

static void report(const Update *update, const Log *log)
{
    name_summary_log(&update->kept, log, "Kept as you or the mod changed them");
    name_summary_log(&update->set_aside, log, "Moved to " REPLACED_FOLDER " in the mod's folder");
}

bool update_folder(const char *folder, const char *staged, const Manifest *manifest, UpdateKind kind, const Log *log,
                   size_t *moved, Error *error)
{
    Update update = {folder, manifest, .kind = kind};
    bool done = survey(&update, error) && meet_new_record(&update, error);
    const bool has_record = *update.old.download, is_patch = kind == UPDATE_PATCH;
    done = done && (!has_record || write_both_records(&update, true, error)) && (is_patch || retire(&update, error));
    for (size_t i = 0; done && i < manifest->files.count; i++)
        done = bring(&update, staged, &manifest->files.items[i], moved, error);
    done = done && (is_patch ? !has_record || write_both_records(&update, false, error)
                             : manifest_write(manifest, folder, error));
    report(&update, log);
    update_free(&update);
    return done;
}

/* The disk may be full, which must not stop a removal. */
static bool mark_incomplete(const Manifest *manifest, const char *folder)
{
    Error ignored;
    manifest_write(manifest, folder, &ignored);
    return true;
}

bool update_remove(const char *folder, const Log *log, Error *error)
{
    Update update = {folder};
    Error not_empty;
    update.old.is_incomplete = true;
    const bool done =
        survey(&update, error) &&
        (*update.old.download ||
         error_set(error, ERROR_MISSING, "%s: has no record of what was installed, so delete it yourself", folder)) &&
        (!*update.old.release || mark_incomplete(&update.old, folder)) && retire(&update, error) &&
        remove_file(&update, RECORD_FILE, error);
    if (done && !disk_remove(folder, &not_empty)) {
        /* An empty manifest stays, so that another mod does not take over the player's files. */
        update.old.files.count = 0;
        manifest_write(&update.old, folder, &not_empty);
        log_info(log, "Your saves and other files are still in %s", folder);
    }
    report(&update, log);
    update_free(&update);
    return done;
}
