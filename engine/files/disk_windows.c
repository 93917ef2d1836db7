#include "engine/files/disk_system.h"

#ifdef _WIN32

#include "engine/base/text.h"

#include <errno.h>
#include <io.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct {
    wchar_t text[PATH_SIZE];
} WidePath;

/* What cannot be converted becomes "", which names no file. */
static const wchar_t *widen(WidePath *wide, const char *path)
{
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->text, PATH_SIZE))
        wide->text[0] = L'\0';
    return wide->text;
}

static bool narrow(char path[PATH_SIZE], const wchar_t *wide)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, PATH_SIZE, NULL, NULL) != 0;
}

static bool last_failure(const char *path, const char *action, Error *error)
{
    const DWORD code = GetLastError();
    errno = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND     ? ENOENT
            : code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION ? EACCES
            : code == ERROR_DISK_FULL                                        ? ENOSPC
                                                                             : EIO;
    return disk_system_failure(path, action, error);
}

static const int64_t ticks_a_second = 10000000, seconds_from_1601_to_1970 = 11644473600;

static DiskInfo describe(DWORD attributes, DWORD size_high, DWORD size_low, FILETIME written)
{
    const int64_t ticks = (int64_t)((uint64_t)written.dwHighDateTime << 32 | written.dwLowDateTime);
    return (DiskInfo){(attributes & FILE_ATTRIBUTE_DIRECTORY) != 0, (uint64_t)size_high << 32 | size_low,
                      ticks / ticks_a_second - seconds_from_1601_to_1970, (uint32_t)(ticks % ticks_a_second) * 100};
}

bool disk_stat(const char *path, DiskInfo *info)
{
    WidePath wide;
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(widen(&wide, path), GetFileExInfoStandard, &data)) {
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
        return false;
    }
    if (info)
        *info = describe(data.dwFileAttributes, data.nFileSizeHigh, data.nFileSizeLow, data.ftLastWriteTime);
    return true;
}

bool disk_system_list(const char *folder, Arena *arena, DiskEntries *entries, Error *error)
{
    char text[PATH_SIZE];
    WidePath wide;
    WIN32_FIND_DATAW data;
    path_join(text, sizeof text, folder, "*");
    HANDLE search = FindFirstFileW(widen(&wide, text), &data);
    if (search == INVALID_HANDLE_VALUE)
        return last_failure(folder, "list", error);
    bool fits = true;
    do {
        if (!narrow(text, data.cFileName) || text_equal(text, ".") || text_equal(text, ".."))
            continue;
        const DiskEntry entry = {arena_copy_text(arena, text), describe(data.dwFileAttributes, data.nFileSizeHigh,
                                                                        data.nFileSizeLow, data.ftLastWriteTime)};
        fits = entry.name && array_push(entries, entry);
    } while (fits && FindNextFileW(search, &data));
    FindClose(search);
    return fits || error_out_of_memory(error);
}

bool disk_absolute(char absolute[PATH_SIZE], const char *path)
{
    WidePath wide, full;
    const DWORD length = GetFullPathNameW(widen(&wide, path), PATH_SIZE, full.text, NULL);
    if (!length || length >= PATH_SIZE || !narrow(absolute, full.text))
        return false;
    for (char *at = absolute; *at; at++)
        if (*at == '\\')
            *at = '/';
    char *last = absolute + strlen(absolute) - 1;
    if (*last == '/' && last > absolute && last[-1] != ':')
        *last = '\0';
    return disk_stat(absolute, NULL);
}

bool disk_system_make_folder(const char *path, Error *error)
{
    WidePath wide;
    return CreateDirectoryW(widen(&wide, path), NULL) || last_failure(path, "make the folder", error);
}

bool disk_remove(const char *path, Error *error)
{
    WidePath wide;
    widen(&wide, path);
    return (disk_is_folder(path) ? RemoveDirectoryW(wide.text) : DeleteFileW(wide.text)) ||
           last_failure(path, "remove", error);
}

bool disk_rename(const char *from, const char *to, Error *error)
{
    WidePath wide_from, wide_to;
    return MoveFileExW(widen(&wide_from, from), widen(&wide_to, to),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
           last_failure(to, "replace", error);
}

FILE *disk_open(const char *path, const char *mode, Error *error)
{
    WidePath wide_path, wide_mode;
    FILE *file = _wfopen(widen(&wide_path, path), widen(&wide_mode, mode));
    if (!file)
        disk_system_failure(path, *mode == 'r' ? "open" : "create", error);
    return file;
}

/* A file takes its permissions from its folder, and the user's profile is private already. */
FILE *disk_system_create(const char *path, const char *like, bool is_private)
{
    WidePath wide;
    return _wfopen(widen(&wide, path), L"wb");
}

void disk_make_private(const char *path)
{
}

void disk_set_modified(const char *path, DiskInfo original)
{
    const int64_t ticks = (original.modified + seconds_from_1601_to_1970) * ticks_a_second + original.nanoseconds / 100;
    const FILETIME written = {(DWORD)ticks, (DWORD)((uint64_t)ticks >> 32)};
    WidePath wide;
    HANDLE file = CreateFileW(widen(&wide, path), FILE_WRITE_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                              OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr) */
        return;
    SetFileTime(file, NULL, NULL, &written);
    CloseHandle(file);
}

bool disk_system_lock(FILE *file, bool wait)
{
    OVERLAPPED from_start = {0};
    return LockFileEx((HANDLE)_get_osfhandle(_fileno(file)), /* NOLINT(performance-no-int-to-ptr) */
                      LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY), 0, 1, 0, &from_start);
}

bool disk_seek(FILE *file, uint64_t offset)
{
    return offset <= INT64_MAX && _fseeki64(file, (int64_t)offset, SEEK_SET) == 0;
}

bool disk_sync(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

/* MOVEFILE_WRITE_THROUGH has done it. */
void disk_system_sync_folder(const char *folder)
{
}

unsigned long disk_system_process_id(void)
{
    return GetCurrentProcessId();
}

#endif
