#include "engine/catalog/downloads/unpack.h"

#include "engine/base/text.h"
#include "engine/catalog/downloads/archive_rules.h"
#include "engine/catalog/downloads/destination.h"
#include "engine/catalog/downloads/staging.h"
#include "engine/catalog/downloads/update.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"
#include "engine/files/layout.h"

#include <string.h>

enum { LONGEST_PLAIN_NAME = 48, DEEPEST_ZIP = 3 };

typedef struct {
    const SearchPath *search;
    const char *path;
    const Log *log;
    const KnownDownload *known; /* may be NULL */
    Bundle bundle;
    Layout layout;
    Staging staging;
    size_t zips_opened;
    Manifest records[LAYOUT_MAX_MODS];
} Unpacking;

void unpack_plain_name(char name[NAME_SIZE], const char *file)
{
    path_with_extension(name, LONGEST_PLAIN_NAME, path_leaf(file), "");
    for (char *at = name; *at; at++)
        if (!strchr("abcdefghijklmnopqrstuvwxyz0123456789-", text_lower(*at)))
            *at = '_';
    if (!files_name_is_safe(name))
        text_append(name, NAME_SIZE, "_");
}

/* Appends the files of a zip in the download, as if it were a folder. */
static bool open_inner_zip(Unpacking *job, const Location *zip, Locations *files, Error *error)
{
    Arena *arena = &job->bundle.arena;
    char path[PATH_SIZE], folder[NAME_SIZE];
    text_format(path, sizeof path, "%s/%zu.zip", job->staging.folder, ++job->zips_opened);
    path_with_extension(folder, sizeof folder, zip->name, "");
    const char *kept = arena_copy_text(arena, path);
    const size_t first = files->count;
    if (!kept)
        return error_out_of_memory(error);
    if (!bundle_copy_out(zip, kept, NULL, error))
        return false;
    if (!pack_list(kept, arena, files, error)) {
        const Error cause = *error;
        const char *reason = text_starts(cause.text, kept) ? cause.text + strlen(kept) : ": cannot be read";
        if (cause.kind != ERROR_FORMAT)
            return error_set(error, cause.kind, "%s%s", zip->name, reason);
        log_warning(job->log, "%s%s", zip->name, reason);
        return array_push(files, *zip) || error_out_of_memory(error);
    }
    for (size_t i = first; i < files->count; i++) {
        const char *name = files->items[i].name;
        path_join(path, sizeof path, text_starts(name, "__MACOSX/") ? "" : folder, name);
        files->items[i].name = arena_copy_text(arena, path);
        if (!files->items[i].name)
            return error_out_of_memory(error);
    }
    return true;
}

static bool open_inner_zips(Unpacking *job, Error *error)
{
    Locations outer = job->bundle.files, *files = &job->bundle.files;
    *files = (Locations){0};
    bool done = true;
    for (const Location *file = outer.items; done && file && file < outer.items + outer.count; file++) {
        if (!text_ends_fold(file->name, ".zip") || file_is_clutter(file->name))
            done = array_push(files, *file) || error_out_of_memory(error);
        else
            done = open_inner_zip(job, file, files, error) &&
                   (job->bundle.is_folder || pack_check_ratio(job->path, files, 0, error)) &&
                   bundle_check_size(&job->bundle, error);
    }
    array_free(&outer);
    return done;
}

/* Zips in a mod are its extras. They are opened only while there is nothing to play without them. */
static bool lay_out(Unpacking *job, Error *error)
{
    Bundle *bundle = &job->bundle;
    for (int depth = 1;; depth++) {
        job->layout = (Layout){0};
        const bool found = layout_find_roots(&job->layout, &bundle->files, &bundle->arena, error);
        const size_t opened = job->zips_opened;
        if ((!found && error->kind != ERROR_MISSING) ||
            (!job->layout.is_playable && depth < DEEPEST_ZIP && !open_inner_zips(job, error)))
            return false;
        if (job->zips_opened == opened)
            return found &&
                   (layout_place_files(&job->layout, &bundle->files, &bundle->arena) || error_out_of_memory(error));
    }
}

static void name_staged_mod(const Unpacking *job, size_t mod, char folder[PATH_SIZE])
{
    text_format(folder, PATH_SIZE, "%s/%zu", job->staging.folder, mod);
}

static bool stage_file(Unpacking *job, const Location *file, Place place, Error *error)
{
    char path[PATH_SIZE], folder[PATH_SIZE];
    ManifestFile staged = {text_equal_fold(place.name, "autoexec.cfg") ? FILES_INSTALLED_AUTOEXEC : place.name,
                           file->size};
    name_staged_mod(job, place.mod, path);
    path_join(path, sizeof path, path, staged.name);
    path_folder(folder, sizeof folder, path);
    /* On Windows, AUTOEX~1.CFG may be a second name of a file that is there already. */
    if (strchr(staged.name, '~') && disk_stat(path, NULL))
        return true;
    return disk_make_folders(folder, error) && bundle_copy_out(file, path, &staged.checksum, error) &&
           (array_push(&job->records[place.mod].files, staged) || error_out_of_memory(error));
}

static bool stage_files(Unpacking *job, Error *error)
{
    NameSummary left_out = {0}, unused = {0};
    for (size_t i = 0; job->layout.places && i < job->bundle.files.count; i++) {
        const Location *file = &job->bundle.files.items[i];
        if (job->known && atomic_load(job->known->cancelled))
            return error_set(error, ERROR_SYSTEM, "was cancelled");
        if (!job->layout.places[i].name && !text_starts(file->name, "__MACOSX/"))
            name_summary_add(&left_out, file->name);
        else if (job->layout.places[i].name && !stage_file(job, file, job->layout.places[i], error))
            return false;
        if (job->layout.places[i].is_unused)
            name_summary_add(&unused, job->layout.places[i].name);
    }
    name_summary_log(&unused, job->log, "Kept, but not where the game looks");
    name_summary_log(&left_out, job->log, "Left out, as programs or for their names");
    return true;
}

/* A mod has its own start-up script. For plain maps, this picks the start map or the first, or else a demo. */
static void choose_what_to_play(const Contents *contents, Import *import)
{
    if (contents->has_code || name_map_find(&contents->index, "quake.rc", NULL))
        return;
    for (size_t i = 0; i < contents->names.count; i++) {
        const char *name = contents->names.items[i];
        if (!files_name_is_safe(name))
            continue;
        if (file_is_level(name) && (import->kind != IMPORT_MAP || text_ends_fold(name, "start.bsp"))) {
            import->kind = IMPORT_MAP;
            path_with_extension(import->name, NAME_SIZE, path_leaf(name), "");
        } else if (import->kind == IMPORT_MOD && text_ends_fold(name, ".dem")) {
            import->kind = IMPORT_DEMO;
            path_with_extension(import->name, NAME_SIZE, name, "");
        }
    }
}

/* A patch's paks go after those that are there, or take the place of the ones whose numbers they came with. */
static bool number_patch_paks(Unpacking *job, size_t mod, const char *staged, const char *folder, Error *error)
{
    char name[32], from[PATH_SIZE], to[PATH_SIZE];
    int first = 0, count = 0;
    while (first != job->layout.first_paks[mod] && text_format(name, sizeof name, "pak%d.pak", first) &&
           disk_resolve(to, folder, name))
        first++;
    Manifest *manifest = &job->records[mod];
    for (size_t i = 0; i < manifest->files.count; i++)
        count += file_pak_number(manifest->files.items[i].name) >= 0;
    while (first && count-- > 0) {
        text_format(from, sizeof from, "%s/pak%d.pak", staged, count);
        text_format(to, sizeof to, "%s/pak%d.pak", staged, first + count);
        if (!disk_rename(from, to, error))
            return false;
    }
    for (ManifestFile *file = manifest->files.items; file && file < manifest->files.items + manifest->files.count;
         file++) {
        if (file_pak_number(file->name) >= 0 &&
            text_format(name, sizeof name, "pak%d.pak", first + file_pak_number(file->name)))
            file->name = arena_copy_text(&job->bundle.arena, name);
        if (!file->name)
            return error_out_of_memory(error);
    }
    return true;
}

/* A new folder appears whole, in one step. */
static bool move_in(Unpacking *job, size_t mod, const char *staged, UpdateKind kind, Import *import, Error *error)
{
    char folder[PATH_SIZE];
    const Manifest *manifest = &job->records[mod];
    if (disk_resolve(folder, job->search->user_root, import->game))
        return (kind != UPDATE_PATCH || number_patch_paks(job, mod, staged, folder, error)) &&
               update_folder(folder, staged, manifest, kind, job->log, &import->files_written, error);
    import->files_written = manifest->files.count;
    return manifest_write(manifest, staged, error) && disk_rename(staged, folder, error);
}

static bool install_mod(Unpacking *job, size_t mod, Import *import, Error *error)
{
    char staged[PATH_SIZE];
    Contents contents = {0};
    const Download download = {job->known ? job->known->file_name : job->path, job->layout.roots[mod], &contents,
                               job->layout.first_paks[mod]};
    UpdateKind kind = UPDATE_WHOLE;
    name_staged_mod(job, mod, staged);
    const bool done = contents_list(&contents, staged, &(Manifest){0}, error) &&
                      destination_choose(job->search, &download, &job->records[mod], import->game, &kind, error) &&
                      move_in(job, mod, staged, kind, import, error);
    choose_what_to_play(&contents, import);
    contents_free(&contents);
    return done;
}

/* The list of mods shows the first line of descript.ion. */
static bool stage_title(Unpacking *job, size_t mod, const char *staged, Error *error)
{
    char path[PATH_SIZE];
    const Bytes title = {(const uint8_t *)job->known->title, strlen(job->known->title)};
    ManifestFile file = {"descript.ion", title.size};
    return disk_resolve(path, staged, file.name) ||
           (disk_write(path, title, error) &&
            bundle_checksum(&(Location){LOCATION_LOOSE, staged, file.name, title.size}, &file.checksum, error) &&
            (array_push(&job->records[mod].files, file) || error_out_of_memory(error)));
}

static bool install_known_mod(Unpacking *job, size_t mod, Import *import, Error *error)
{
    const KnownDownload *known = job->known;
    Manifest *manifest = &job->records[mod];
    char staged[PATH_SIZE], folder[PATH_SIZE];
    name_staged_mod(job, mod, staged);
    text_copy(manifest->download, sizeof manifest->download, known->file_name);
    text_copy(manifest->release, sizeof manifest->release, known->id);
    text_copy(manifest->base, sizeof manifest->base, known->bases);
    if (!destination_for_known(job->search, known, import->game, error) || !stage_title(job, mod, staged, error))
        return false;
    if (known->is_base_game) {
        disk_resolve(folder, job->search->user_root, import->game);
        text_append(import->game, NAME_SIZE, "/id1");
    }
    return (!known->is_base_game || disk_make_folders(folder, error)) &&
           move_in(job, mod, staged, UPDATE_WHOLE, import, error);
}

static size_t find_main_mod(const Unpacking *job)
{
    char root[NAME_SIZE];
    text_format(root, sizeof root, "%s/", job->known ? job->known->game : "");
    for (size_t mod = 0; mod < job->layout.mod_count; mod++)
        if (text_equal_fold(job->layout.roots[mod], root))
            return mod;
    return 0;
}

/* A known download's own folder comes last, since it tells the library that all is in place. */
static bool install_mods(Unpacking *job, Import *import, Error *error)
{
    NameSummary others = {0};
    const size_t main_mod = find_main_mod(job);
    FILE *lock = disk_lock(job->search->user_root);
    bool done = job->known || install_mod(job, main_mod, import, error);
    for (size_t mod = 0; done && mod < job->layout.mod_count; mod++) {
        Import other = {0};
        done = mod == main_mod || install_mod(job, mod, &other, error);
        if (done && mod != main_mod)
            name_summary_add(&others, other.game);
    }
    done = done && (!job->known || install_known_mod(job, main_mod, import, error));
    disk_unlock(lock);
    name_summary_log(&others, job->log, "Other mods from this download");
    return done;
}

static bool unpack(Unpacking *job, Import *import, Error *error)
{
    const KnownDownload *known = job->known;
    const char *user_root = job->search->user_root;
    const bool listed = bundle_open(&job->bundle, job->path, error);
    const bool done =
        listed && bundle_check_size(&job->bundle, error) &&
        (!known || archive_rules_apply(known->rules, known->rule_count, &job->bundle) || error_out_of_memory(error)) &&
        staging_open(&job->staging, user_root, error) && lay_out(job, error) && stage_files(job, error) &&
        install_mods(job, import, error);
    staging_close(&job->staging, user_root);
    if (!done && (listed || known))
        error_prepend(error, "%s", known ? known->file_name : job->path);
    for (size_t mod = 0; mod < LAYOUT_MAX_MODS; mod++)
        manifest_free(&job->records[mod]);
    bundle_free(&job->bundle);
    return done;
}

bool unpack_mod(const SearchPath *search, const char *path, const Log *log, Import *import, Error *error)
{
    return unpack(&(Unpacking){search, path, log}, import, error);
}

bool known_download_install(const SearchPath *search, const char *path, const KnownDownload *download, const Log *log,
                            char game[NAME_SIZE], Error *error)
{
    Import import = {0};
    const bool done = unpack(&(Unpacking){search, path, log, download}, &import, error);
    text_copy(game, NAME_SIZE, import.game);
    return done;
}
