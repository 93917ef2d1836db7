#include "engine/base/text.h"
#include "engine/files/disk_system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool disk_system_failure(const char *path, const char *action, Error *error)
{
    const int cause = errno;
    error_write(error, cause == ENOENT ? ERROR_MISSING : ERROR_SYSTEM, "cannot %s: %s", action, strerror(cause));
    return error_in(error, "%s", path);
}

bool disk_is_folder(const char *path)
{
    DiskInfo info;
    return disk_stat(path, &info) && info.is_folder;
}

static int compare_entries(const void *a, const void *b)
{
    const char *first = ((const DiskEntry *)a)->name, *second = ((const DiskEntry *)b)->name;
    const int order = text_compare_fold(first, second);
    return order ? order : strcmp(first, second);
}

bool disk_list(const char *folder, Arena *arena, DiskListing *listing, Error *error)
{
    DiskEntries found = {0};
    *listing = (DiskListing){0};
    bool listed = disk_system_list(folder, arena, &found, error);
    if (listed && found.count) {
        qsort(found.items, found.count, sizeof *found.items, compare_entries);
        listing->entries = arena_copy(arena, found.items, found.count * sizeof *found.items);
        listing->count = listing->entries ? found.count : 0;
        listed = listing->entries || error_out_of_memory(error);
    }
    array_free(&found);
    return listed;
}

/* `part` is the end of `path`. If its folder holds it in another letter case, it is respelled in place. */
static bool respell(const char *path, char *part)
{
    char folder[PATH_SIZE];
    Arena arena = {0};
    DiskListing listing;
    Error ignored;
    path_folder(folder, sizeof folder, path);
    disk_list(*folder ? folder : ".", &arena, &listing, &ignored);
    bool found = false;
    for (size_t i = 0; i < listing.count && !found; i++) {
        found = text_equal_fold(listing.entries[i].name, part);
        if (found)
            text_copy(part, strlen(part) + 1, listing.entries[i].name);
    }
    arena_free(&arena);
    return found;
}

bool disk_resolve(char path[PATH_SIZE], const char *folder, const char *name)
{
    const size_t name_length = strlen(name);
    if (!path_join(path, PATH_SIZE, folder, name)) {
        path[0] = '\0';
        return false;
    }
    if (disk_stat(path, NULL))
        return true;
    for (char *part = path + strlen(path) - name_length; *part;) {
        char *end = part + strcspn(part, "/");
        const char after = *end;
        *end = '\0';
        const bool exists = disk_stat(path, NULL) || respell(path, part);
        *end = after;
        if (!exists || !after)
            return exists;
        part = end + 1;
    }
    return false;
}

bool disk_absolute_as_given(char absolute[PATH_SIZE], const char *path)
{
    char given[PATH_SIZE], rest[PATH_SIZE];
    /* Only the system knows where ".." leads from a link. On Windows its answer follows no link anyway. */
    if (!text_copy(rest, sizeof rest, path) || !disk_absolute(absolute, path))
        return false;
    if (strstr(rest, "..") || absolute[0] != '/' || absolute[1] == '/')
        return true;
    if (!(rest[0] == '/' ? text_copy(given, sizeof given, "/") : disk_absolute(given, ".")))
        return true;
    for (char *part = rest, *end; *part; part = end) {
        end = part + strcspn(part, "/");
        if (*end)
            *end++ = '\0';
        if (*part && !text_equal(part, ".") && !path_join(given, sizeof given, given, part))
            return true;
    }
    return text_copy(absolute, PATH_SIZE, given);
}

bool disk_same(const char *a, const char *b)
{
    char first[PATH_SIZE], second[PATH_SIZE];
    if (!disk_absolute(first, a) || !disk_absolute(second, b))
        return false;
#ifdef _WIN32
    /* An absolute path there keeps the letter case that it was given in. */
    return text_equal_fold(first, second);
#else
    return text_equal(first, second);
#endif
}

bool disk_read(const char *path, Arena *arena, Bytes *bytes, Error *error)
{
    DiskInfo info;
    if (!disk_stat(path, &info))
        return error_set(error, errno == EACCES ? ERROR_SYSTEM : ERROR_MISSING, "%s: no such file", path);
    if (info.is_folder)
        return error_set(error, ERROR_FORMAT, "%s: is a folder, not a file", path);
    if (info.size > DISK_READ_LIMIT)
        return error_set(error, ERROR_LIMIT, "%s: is past the limit of %d MiB", path, DISK_READ_LIMIT >> 20);
    uint8_t *data = arena_alloc(arena, (size_t)info.size + 1, 1);
    if (!data)
        return error_set(error, ERROR_MEMORY, "%s: out of memory", path);
    FILE *file = disk_open(path, "rb", error);
    if (!file)
        return false;
    *bytes = (Bytes){data, fread(data, 1, (size_t)info.size, file)};
    const bool whole = !ferror(file) || disk_system_failure(path, "read", error);
    fclose(file);
    return whole;
}

bool disk_make_folders(const char *path, Error *error)
{
    if (!*path || disk_is_folder(path))
        return true;
    char partial[PATH_SIZE];
    if (!text_copy(partial, sizeof partial, path))
        return error_set(error, ERROR_LIMIT, "a folder's path is too long");
    /* A folder on the way may refuse to be made and yet exist, as a drive or a share does. Only the last counts. */
    for (char *at = partial + 1; *at; at++) {
        const char letter = *at;
        if (letter != '/' && letter != '\\')
            continue;
        *at = '\0';
        if (!disk_is_folder(partial))
            disk_system_make_folder(partial, error);
        *at = letter;
    }
    return disk_system_make_folder(path, error) || disk_is_folder(path);
}

typedef enum { WRITE_PLAIN, WRITE_PRIVATE, WRITE_UNSYNCED } WriteKind;

static bool write_temporary(const char *temporary, const char *path, Bytes bytes, WriteKind kind, Error *error)
{
    FILE *file = disk_system_create(temporary, path, kind == WRITE_PRIVATE);
    if (!file)
        return disk_system_failure(path, "create", error);
    const bool whole = (!bytes.size || fwrite(bytes.data, 1, bytes.size, file) == bytes.size) &&
                       (kind == WRITE_UNSYNCED || disk_sync(file));
    if (!whole)
        disk_system_failure(path, "write", error);
    const bool closed = fclose(file) == 0;
    return whole && (closed || disk_system_failure(path, "write", error));
}

static bool write_whole(const char *path, Bytes bytes, WriteKind kind, Error *error)
{
    /* A file that is a link, as a config among the player's dotfiles is, stays one. */
    char target[PATH_SIZE], folder[PATH_SIZE], temporary[PATH_SIZE];
    if (disk_absolute(target, path))
        path = target;
    if (!path_folder(folder, sizeof folder, path) ||
        !text_format(temporary, sizeof temporary, "%s.%lu" DISK_UNFINISHED, path, disk_system_process_id()))
        return error_set(error, ERROR_LIMIT, "%s: the path is too long", path_leaf(path));
    if (!disk_make_folders(folder, error))
        return false;
    if (!write_temporary(temporary, path, bytes, kind, error) || !disk_rename(temporary, path, error)) {
        Error ignored;
        disk_remove(temporary, &ignored);
        return false;
    }
    if (kind != WRITE_UNSYNCED)
        disk_system_sync_folder(*folder ? folder : ".");
    return true;
}

bool disk_write(const char *path, Bytes bytes, Error *error)
{
    return write_whole(path, bytes, WRITE_PLAIN, error);
}

bool disk_write_private(const char *path, Bytes bytes, Error *error)
{
    return write_whole(path, bytes, WRITE_PRIVATE, error);
}

bool disk_write_copy(const char *path, Bytes bytes, Error *error)
{
    return write_whole(path, bytes, WRITE_UNSYNCED, error);
}

static FILE *take_lock(const char *folder, bool wait)
{
    char path[PATH_SIZE];
    Error ignored;
    FILE *file = path_join(path, sizeof path, folder, DISK_LOCK_FILE) && disk_make_folders(folder, &ignored)
                     ? disk_open(path, "ab", &ignored)
                     : NULL;
    if (!file || disk_system_lock(file, wait))
        return file;
    fclose(file);
    return NULL;
}

FILE *disk_lock(const char *folder)
{
    return take_lock(folder, true);
}

FILE *disk_try_lock(const char *folder)
{
    return take_lock(folder, false);
}

void disk_unlock(FILE *lock)
{
    if (lock)
        fclose(lock);
}
