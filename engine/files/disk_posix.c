/* For flock, which POSIX lacks. Its locks belong to an open file, so they hold between threads too. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "engine/files/disk_system.h"

#ifndef _WIN32

#include "engine/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define NANOSECONDS(status) ((status)->st_mtimespec.tv_nsec)
#else
#define NANOSECONDS(status) ((status)->st_mtim.tv_nsec)
#endif

/* Devices and pipes are not files to us: reading one may never end. */
static bool describe(const struct stat *status, DiskInfo *info)
{
    if (info)
        *info = (DiskInfo){S_ISDIR(status->st_mode), (uint64_t)status->st_size, (int64_t)status->st_mtime,
                           (uint32_t)NANOSECONDS(status)};
    return S_ISDIR(status->st_mode) || S_ISREG(status->st_mode);
}

bool disk_stat(const char *path, DiskInfo *info)
{
    struct stat status;
    return stat(path, &status) == 0 && describe(&status, info);
}

bool disk_system_list(const char *folder, Arena *arena, DiskEntries *entries, Error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return disk_system_failure(folder, "list", error);
    bool fits = true;
    for (const struct dirent *found; fits && (found = readdir(listing)) != NULL;) {
        struct stat status;
        DiskEntry entry;
        if (text_equal(found->d_name, ".") || text_equal(found->d_name, "..") ||
            fstatat(dirfd(listing), found->d_name, &status, 0) != 0 || !describe(&status, &entry.info))
            continue;
        entry.name = arena_copy_text(arena, found->d_name);
        fits = entry.name && array_push(entries, entry);
    }
    closedir(listing);
    return fits || error_out_of_memory(error);
}

bool disk_absolute(char absolute[PATH_SIZE], const char *path)
{
    char *real = realpath(path, NULL);
    const bool found = real && text_copy(absolute, PATH_SIZE, real);
    free(real);
    return found;
}

bool disk_system_make_folder(const char *path, Error *error)
{
    return mkdir(path, 0777) == 0 || disk_system_failure(path, "make the folder", error);
}

bool disk_remove(const char *path, Error *error)
{
    return remove(path) == 0 || disk_system_failure(path, "remove", error);
}

bool disk_rename(const char *from, const char *to, Error *error)
{
    return rename(from, to) == 0 || disk_system_failure(to, "replace", error);
}

FILE *disk_open(const char *path, const char *mode, Error *error)
{
    FILE *file = fopen(path, mode);
    if (!file)
        disk_system_failure(path, *mode == 'r' ? "open" : "create", error);
    return file;
}

FILE *disk_system_create(const char *path, const char *like, bool is_private)
{
    struct stat status;
    const bool replaces = stat(like, &status) == 0;
    const mode_t mode = (replaces ? status.st_mode & 0777 : 0666) & (is_private ? S_IRWXU : 0777);
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
    if (descriptor < 0)
        return NULL;
    /* open() applied the umask, which is right only for an ordinary new file. */
    if (replaces || is_private)
        fchmod(descriptor, mode);
    FILE *file = fdopen(descriptor, "wb");
    if (!file)
        close(descriptor);
    return file;
}

void disk_make_private(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        chmod(path, status.st_mode & S_IRWXU);
}

void disk_set_modified(const char *path, DiskInfo original)
{
    const struct timespec time = {(time_t)original.modified, (long)original.nanoseconds};
    utimensat(AT_FDCWD, path, (const struct timespec[]){time, time}, 0);
}

bool disk_system_lock(FILE *file, bool wait)
{
    while (flock(fileno(file), LOCK_EX | (wait ? 0 : LOCK_NB)) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

bool disk_seek(FILE *file, uint64_t offset)
{
    return offset <= INT64_MAX && fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

bool disk_sync(FILE *file)
{
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

void disk_system_sync_folder(const char *folder)
{
    const int descriptor = open(folder, O_RDONLY);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

unsigned long disk_system_process_id(void)
{
    return (unsigned long)getpid();
}

#endif
