#include "engine/catalog/downloads/import.h"

#include "engine/base/encoding.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/downloads/staging.h"
#include "engine/catalog/downloads/unpack.h"
#include "engine/catalog/downloads/update.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"
#include "engine/formats/save_text.h"

#include <string.h>

enum { MAX_NAMESAKES = 999 };

typedef struct {
    const char *extension;
    ImportKind kind;
    const char *folder;        /* inside the game folder */
    const char *companions[4]; /* files of the same name that come along */
} FileKind;

static const FileKind file_kinds[] = {
    {".bsp", IMPORT_MAP, "maps/", {".lit", ".lux", ".ent", ".vis"}},
    {".dem", IMPORT_DEMO, ""},
    {".sav", IMPORT_SAVE, "", {".png"}},
};

typedef struct {
    const Files *files;
    const char *path;
    const FileKind *kind;
    Import *import;
    Arena arena;
    Bytes content;
    char folder[PATH_SIZE]; /* of the game that takes the file, in the user root */
} ImportJob;

/* If `path` lies in one of the roots, copies its game folder's name and returns the rest of it, or else NULL. */
static const char *split_installed(const SearchPath *search, const char *path, char game[NAME_SIZE])
{
    for (size_t i = 0; i <= search->root_count; i++) {
        char root[PATH_SIZE];
        if (!disk_absolute(root, i < search->root_count ? search->roots[i] : search->user_root) ||
            !path_join(root, sizeof root, root, "") || !text_starts(path, root))
            continue;
        const char *name = path + strlen(root);
        const size_t length = strcspn(name, "/");
        text_format(game, NAME_SIZE, "%.*s", (int)length, name);
        if (files_name_is_safe(name))
            return name + length + (name[length] != '\0');
    }
    return NULL;
}

static void switch_to(const Files *files, const char *game, Import *import)
{
    text_copy(import->game, NAME_SIZE, text_equal_fold(game, files_game(files)) ? "" : game);
}

static bool is_mod(const Files *files, const char *game)
{
    Catalog mods = {0};
    catalog_mods(&mods, files);
    const bool found = catalog_find(&mods, game) != NULL;
    catalog_free(&mods);
    return found;
}

/* Whether the game code that is mounted could have written a save that does not name its game. */
static bool fits_mounted_game(ImportJob *job, const char *text)
{
    char named[NAME_SIZE];
    Bytes file;
    Progs progs;
    Error ignored;
    return !save_text_game(text, named, sizeof named) &&
           files_read(job->files, "progs.dat", &job->arena, &file, &ignored) &&
           progs_parse(file, &job->arena, &progs, &ignored) && save_text_misfit(text, &progs) == 0;
}

/* Engines keep files in a folder that is named for their game. A save may name its game, or be known by its content. */
static void choose_game(ImportJob *job)
{
    char folder[PATH_SIZE], game[NAME_SIZE];
    path_folder(folder, sizeof folder, job->path);
    if (text_equal_fold(path_leaf(folder), "maps") || text_equal_fold(path_leaf(folder), "autosave"))
        path_folder(folder, sizeof folder, folder);
    Error ignored; /* loading the save reports it */
    const char *text = job->kind->kind == IMPORT_SAVE ? encoding_file_text(job->content, &job->arena, &ignored) : NULL;
    const bool names_mod = text && save_text_game(text, game, sizeof game) && is_mod(job->files, game);
    if (!names_mod && is_mod(job->files, path_leaf(folder)))
        switch_to(job->files, path_leaf(folder), job->import);
    else if (names_mod || (text && !fits_mounted_game(job, text) && save_find_game(job->files, text, game)))
        switch_to(job->files, game, job->import);
}

typedef enum { PLACE_FREE, PLACE_SAME, PLACE_TAKEN } Place;

static Place inspect_place(const ImportJob *job, const char *name, char path[PATH_SIZE])
{
    Arena arena = {0};
    Bytes old = {0};
    Error ignored;
    FileInfo info;
    const bool on_disk = disk_resolve(path, job->folder, name);
    const bool in_game = job->kind->kind != IMPORT_SAVE && files_find(job->files, name, &info);
    if (on_disk)
        disk_read(path, &arena, &old, &ignored);
    else if (in_game && !*job->import->game && info.size == job->content.size)
        files_read(job->files, name, &arena, &old, &ignored);
    const bool same = old.data && old.size == job->content.size && !memcmp(old.data, job->content.data, old.size);
    arena_free(&arena);
    return same ? PLACE_SAME : on_disk || in_game ? PLACE_TAKEN : PLACE_FREE;
}

static bool copy_companions(ImportJob *job, const char *name, Error *error)
{
    char source_folder[PATH_SIZE];
    path_folder(source_folder, sizeof source_folder, job->path);
    for (size_t i = 0; i < COUNT_OF(job->kind->companions) && job->kind->companions[i]; i++) {
        char leaf[NAME_SIZE], from[PATH_SIZE], to[PATH_SIZE];
        Bytes bytes;
        path_with_extension(leaf, sizeof leaf, path_leaf(job->path), job->kind->companions[i]);
        if (!disk_resolve(from, source_folder, leaf))
            continue;
        path_with_extension(leaf, sizeof leaf, name, job->kind->companions[i]);
        /* The player may have edited the one that is there. */
        if (disk_resolve(to, job->folder, leaf))
            continue;
        if (!disk_read(from, &job->arena, &bytes, error) || !disk_write(to, bytes, error))
            return false;
        job->import->files_written++;
    }
    return true;
}

/* Nothing is written over or hidden: a file whose name is taken gets a number. */
static bool copy_in(ImportJob *job, Error *error)
{
    Import *import = job->import;
    const char *chosen = *import->game ? import->game : files_game(job->files);
    disk_resolve(job->folder, files_search_path(job->files)->user_root, chosen);
    char plain[NAME_SIZE], name[NAME_SIZE], path[PATH_SIZE];
    unpack_plain_name(plain, job->path);
    for (int number = 1; number <= MAX_NAMESAKES; number++) {
        if (number == 1)
            text_copy(import->name, NAME_SIZE, plain);
        else
            text_format(import->name, NAME_SIZE, "%s_%d", plain, number);
        text_format(name, sizeof name, "%s%s%s", job->kind->folder, import->name, job->kind->extension);
        const Place place = inspect_place(job, name, path);
        import->files_written += place == PLACE_FREE;
        if (place != PLACE_TAKEN)
            return (place == PLACE_SAME || disk_write(path, job->content, error)) && copy_companions(job, name, error);
    }
    return error_set(error, ERROR_LIMIT, "%s: the game has %d files of that name", job->path, MAX_NAMESAKES);
}

static bool import_single(const Files *files, const char *path, const FileKind *kind, Import *import, Error *error)
{
    char game[NAME_SIZE];
    const char *inside = split_installed(files_search_path(files), path, game);
    import->kind = kind->kind;
    if (inside && *inside && text_starts_fold(inside, kind->folder)) {
        switch_to(files, game, import);
        path_with_extension(import->name, NAME_SIZE, inside + strlen(kind->folder), "");
        return true;
    }
    ImportJob job = {files, path, kind, import};
    const bool is_read = disk_read(path, &job.arena, &job.content, error);
    if (is_read)
        choose_game(&job);
    const bool copied = is_read && copy_in(&job, error);
    arena_free(&job.arena);
    return copied;
}

bool import_map_here(const Files *files, const char *path, Import *import, Error *error)
{
    *import = (Import){IMPORT_MAP};
    if (!files_search_path(files)->user_root)
        return error_set(error, ERROR_MISSING, "%s: there is no user folder to copy it to", path);
    ImportJob job = {files, path, &file_kinds[0], import};
    const bool copied = disk_read(path, &job.arena, &job.content, error) && copy_in(&job, error);
    arena_free(&job.arena);
    return copied;
}

bool import_file(const Files *files, const char *path, const Log *log, Import *import, Error *error)
{
    const SearchPath *search = files_search_path(files);
    char absolute[PATH_SIZE], game[NAME_SIZE];
    *import = (Import){0};
    if (!disk_absolute(absolute, path))
        return error_set(error, ERROR_MISSING, "%s: no such file", path);
    if (!search->user_root)
        return error_set(error, ERROR_MISSING, "%s: there is no game to add it to", path);
    const bool is_folder = disk_is_folder(absolute);
    for (size_t i = 0; i < COUNT_OF(file_kinds) && !is_folder; i++)
        if (text_ends_fold(absolute, file_kinds[i].extension))
            return import_single(files, absolute, &file_kinds[i], import, error);

    const bool is_pack = file_is_pack(absolute);
    if (!is_folder && !is_pack && !text_ends_fold(absolute, ".zip"))
        return error_set(error, ERROR_UNSUPPORTED, "%s: is not a zip, PAK, PK3, BSP, demo or save", path);
    const char *inside = split_installed(search, absolute, game);
    if (inside && (is_folder ? !*inside : is_pack && *inside)) {
        switch_to(files, game, import);
        return true;
    }
    return unpack_mod(search, absolute, log, import, error);
}

bool import_remove(const Files *files, const char *game, const Log *log, Error *error)
{
    const char *user_root = files_search_path(files)->user_root;
    char folder[PATH_SIZE];
    if (!user_root || !files_name_is_safe(game) || !disk_resolve(folder, user_root, game))
        return error_set(error, ERROR_MISSING, "%s: no such mod was installed in the user folder", game);
    FILE *lock = disk_lock(user_root);
    const bool removed = update_remove(folder, log, error);
    disk_unlock(lock);
    return removed;
}

void import_remove_abandoned(const Files *files)
{
    if (files_search_path(files)->user_root)
        staging_remove_abandoned(files_search_path(files)->user_root);
}
