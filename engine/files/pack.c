#include "engine/files/pack.h"

#include "engine/base/encoding.h"
#include "engine/base/path.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/zip.h"

#include <errno.h>
#include <string.h>

enum { PAK_HEADER_BYTES = 12, PAK_NAME_BYTES = 56, PAK_RECORD_BYTES = 64 };
enum { MAX_RATIO = 100, BYTES_AT_ANY_RATIO = 64 << 20 };

static bool add_file(Location location, char *name, Arena *arena, Locations *files, Error *error)
{
    path_with_plain_slashes(name, strlen(name) + 1, name);
    while (text_starts(name, "./"))
        name += 2;
    if (!*name || text_ends_fold(name, "/"))
        return true;
    location.name = arena_copy_text(arena, name);
    return (location.name && array_push(files, location)) || error_out_of_memory(error);
}

static bool list_pak(const char *path, FILE *file, Reader *header, Arena *arena, Locations *files, Error *error)
{
    DiskInfo info;
    const uint64_t start = reader_u32(header), count = reader_u32(header) / PAK_RECORD_BYTES;
    if (header->failed || !disk_stat(path, &info) || start + count * PAK_RECORD_BYTES > info.size ||
        !disk_seek(file, start))
        return error_set(error, ERROR_FORMAT, "its directory lies past its end: the file is cut short");
    if (count > PACK_MAX_FILES)
        return error_set(error, ERROR_LIMIT, "holds more than the limit of %d files", PACK_MAX_FILES);

    for (uint64_t i = 0; i < count; i++) {
        uint8_t record[PAK_RECORD_BYTES];
        char name[PAK_NAME_BYTES + 1];
        Reader in = reader_over((Bytes){record, fread(record, 1, sizeof record, file)});
        reader_name(&in, name, PAK_NAME_BYTES);
        Location location = {LOCATION_PAK, path, .offset = reader_u32(&in)};
        location.size = reader_u32(&in);
        if (in.failed)
            return error_set(error, ERROR_SYSTEM, "cannot read its directory");
        if (!add_file(location, name, arena, files, error))
            return false;
    }
    return true;
}

static bool is_utf8(const char *text)
{
    while (*text)
        if (encoding_read_utf8(&text) == UNICODE_REPLACEMENT)
            return false;
    return true;
}

/* The format's own character set is code page 437. Most archivers write UTF-8, and not all of them say so. */
static void decode_name(const char *stored, size_t full_length, char name[NAME_SIZE])
{
    const bool fits =
        is_utf8(stored) ? text_copy(name, NAME_SIZE, stored) : encoding_from_cp437(name, NAME_SIZE, stored);
    /* A name that is too long gets a mark that no file may have, so that it is reported. */
    if (!fits || full_length >= NAME_SIZE)
        text_format(name, NAME_SIZE, "%.*s*", NAME_SIZE / 4, stored);
}

static bool list_zip(const char *path, unzFile zip, Arena *arena, Locations *files, Error *error)
{
    unz_global_info64 whole;
    if (!zip && errno == ENOMEM)
        return error_out_of_memory(error);
    if (!zip || unzGetGlobalInfo64(zip, &whole) != UNZ_OK)
        return error_set(error, ERROR_FORMAT, "is neither a PAK nor a zip, or is cut short");
    if (whole.number_entry > PACK_MAX_FILES)
        return error_set(error, ERROR_LIMIT, "holds more than the limit of %d files", PACK_MAX_FILES);

    for (uint64_t i = 0; i < whole.number_entry; i++) {
        char stored[NAME_SIZE] = "", name[NAME_SIZE];
        unz_file_info64 info;
        unz64_file_pos position;
        if ((i ? unzGoToNextFile(zip) : unzGoToFirstFile(zip)) != UNZ_OK ||
            unzGetCurrentFileInfo64(zip, &info, stored, sizeof stored - 1, NULL, 0, NULL, 0) != UNZ_OK ||
            unzGetFilePos64(zip, &position) != UNZ_OK)
            return error_set(error, ERROR_FORMAT, "its directory is damaged");
        const Location location = {LOCATION_ZIP, path, NULL, info.uncompressed_size, position.pos_in_zip_directory};
        decode_name(stored, info.size_filename, name);
        if (!add_file(location, name, arena, files, error))
            return false;
    }
    return true;
}

/* A PAK has no compression, but its files may overlap. One that runs past its end is refused when it is read. */
bool pack_check_ratio(const char *path, const Locations *files, size_t first, Error *error)
{
    DiskInfo info = {0};
    disk_stat(path, &info);
    double total = 0;
    for (size_t i = first; i < files->count; i++)
        if (files->items[i].kind != LOCATION_PAK || files->items[i].size <= info.size)
            total += (double)files->items[i].size;
    return total <= BYTES_AT_ANY_RATIO || total <= MAX_RATIO * (double)info.size ||
           error_set(error, ERROR_LIMIT, "unpacks to more than the limit of %d times its size", MAX_RATIO);
}

bool pack_list(const char *path, Arena *arena, Locations *files, Error *error)
{
    FILE *file = disk_open(path, "rb", error);
    if (!file)
        return false;
    const size_t count_before = files->count;
    uint8_t start[PAK_HEADER_BYTES];
    Reader header = reader_over((Bytes){start, fread(start, 1, sizeof start, file)});
    bool listed;
    if (reader_match(&header, "PACK")) {
        listed = list_pak(path, file, &header, arena, files, error);
    } else {
        errno = 0;
        unzFile zip = zip_open(path);
        listed = list_zip(path, zip, arena, files, error);
        if (zip)
            unzClose(zip);
    }
    fclose(file);
    listed = listed && pack_check_ratio(path, files, count_before, error);
    if (!listed)
        files->count = count_before;
    return listed || error_in(error, "%s", path);
}
