#include "engine/base/scalar.h"
#include "engine/files/deflate64.h"
#include "engine/files/disk.h"
#include "engine/files/location.h"
#include "engine/files/zip.h"

#include <errno.h>
#include <stdlib.h>

enum {
    ZIP_ENCRYPTED = 1,
    ZIP_DEFLATE64 = 9,
    DEFLATE_MAX_RATIO = 1032,
    DEFLATE64_MAX_RATIO = 32768,
    LARGEST_UNZIP_BYTES = 1 << 24
};

/* Each stream opens the file for itself, so threads share nothing. */
struct FileStream {
    FILE *file;
    unzFile zip;
    uint64_t start;
    size_t size, at;

    /* For a Deflate64 entry, which is read from `file`. */
    Deflate64 *deflate64;
    uint64_t packed_size;
    uLong checksum, stated_checksum;
};

static bool open_plain(FileStream *stream, const Location *location, Error *error)
{
    char loose[PATH_SIZE];
    const bool packed = location->kind == LOCATION_PAK;
    const char *path = packed ? location->path : loose;
    DiskInfo info;
    if ((!packed && !path_join(loose, sizeof loose, location->path, location->name)) || !disk_stat(path, &info))
        return error_set(error, ERROR_MISSING, "is no longer in %s", location->path);
    if (packed && location->offset + location->size > info.size)
        return error_set(error, ERROR_FORMAT, "runs past the end of %s", path);
    /* A loose file may have been built again since it was indexed. */
    stream->size = (size_t)(packed ? location->size : info.size);
    stream->start = location->offset;
    stream->file = disk_open(path, "rb", error);
    return stream->file && (stream_seek(stream, 0) || error_set(error, ERROR_SYSTEM, "cannot seek in %s", path));
}

static bool rewind_deflate64(FileStream *stream)
{
    free(stream->deflate64);
    stream->deflate64 = deflate64_create(stream->file, stream->packed_size);
    stream->checksum = 0;
    return stream->deflate64 && disk_seek(stream->file, stream->start);
}

static bool open_deflate64(FileStream *stream, const Location *location, const unz_file_info64 *info)
{
    Error ignored;
    stream->packed_size = info->compressed_size;
    stream->stated_checksum = info->crc;
    stream->file = disk_open(location->path, "rb", &ignored);
    return stream->file && zip_find_data(stream->file, location->offset, &stream->start) && rewind_deflate64(stream);
}

static bool open_zipped(FileStream *stream, const Location *location, Error *error)
{
    const unz64_file_pos position = {location->offset, 0};
    unz_file_info64 info;
    DiskInfo pack;
    errno = 0;
    stream->zip = zip_open(location->path);
    if (!stream->zip && errno == ENOMEM)
        return error_out_of_memory(error);
    if (!stream->zip || !disk_stat(location->path, &pack) || unzGoToFilePos64(stream->zip, &position) != UNZ_OK ||
        unzGetCurrentFileInfo64(stream->zip, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK)
        return error_set(error, ERROR_FORMAT, "is no longer in %s", location->path);
    if (info.flag & ZIP_ENCRYPTED)
        return error_set(error, ERROR_UNSUPPORTED, "has a password in %s", location->path);
    const bool is_deflate64 = info.compression_method == ZIP_DEFLATE64;
    if (info.compression_method != 0 && info.compression_method != Z_DEFLATED && !is_deflate64)
        return error_set(error, ERROR_UNSUPPORTED,
                         "is compressed by method %u in %s: only Deflate and Deflate64 are supported",
                         (unsigned)info.compression_method, location->path);
    if (info.compressed_size > pack.size ||
        info.uncompressed_size / (is_deflate64 ? DEFLATE64_MAX_RATIO : DEFLATE_MAX_RATIO) > info.compressed_size ||
        !(is_deflate64 ? open_deflate64(stream, location, &info) : unzOpenCurrentFile(stream->zip) == UNZ_OK))
        return errno == ENOMEM ? error_out_of_memory(error)
                               : error_set(error, ERROR_FORMAT, "is damaged in %s", location->path);
    stream->size = (size_t)info.uncompressed_size;
    return true;
}

FileStream *location_open(const Location *location, Error *error)
{
    FileStream *stream = calloc(1, sizeof *stream);
    if (!stream)
        error_write(error, ERROR_MEMORY, "out of memory");
    else if ((location->kind == LOCATION_ZIP ? open_zipped : open_plain)(stream, location, error))
        return stream;
    stream_close(stream);
    error_prepend(error, "%s", location->name);
    return NULL;
}

void stream_close(FileStream *stream)
{
    if (stream && stream->file)
        fclose(stream->file);
    if (stream && stream->zip)
        unzClose(stream->zip);
    if (stream)
        free(stream->deflate64);
    free(stream);
}

size_t stream_size(const FileStream *stream)
{
    return stream->size;
}

size_t stream_position(const FileStream *stream)
{
    return stream->at;
}

static size_t unzip(unzFile zip, uint8_t *out, size_t size)
{
    size_t done = 0;
    while (done < size) {
        const int got = unzReadCurrentFile(zip, out + done, (unsigned)size_min(size - done, LARGEST_UNZIP_BYTES));
        if (got <= 0)
            break;
        done += (size_t)got;
    }
    return done;
}

size_t stream_read(FileStream *stream, void *out, size_t size)
{
    size = size_min(size, stream->size - stream->at);
    if (size && stream->zip && stream->file) {
        size = stream->deflate64 ? deflate64_read(stream->deflate64, out, size) : 0;
        stream->checksum = crc32_z(stream->checksum, out, size);
    } else if (size) {
        size = stream->zip ? unzip(stream->zip, out, size) : fread(out, 1, size, stream->file);
    }
    stream->at += size;
    return size;
}

bool stream_seek(FileStream *stream, size_t offset)
{
    if (offset > stream->size)
        return false;
    if (!stream->zip) {
        stream->at = offset;
        return disk_seek(stream->file, stream->start + offset);
    }
    if (offset < stream->at) {
        unzCloseCurrentFile(stream->zip);
        stream->at = 0;
        if (stream->file ? !rewind_deflate64(stream) : unzOpenCurrentFile(stream->zip) != UNZ_OK)
            return false;
    }
    uint8_t skipped[16384];
    while (stream->at < offset)
        if (!stream_read(stream, skipped, size_min(sizeof skipped, offset - stream->at)))
            return false;
    return true;
}

bool location_verify(FileStream *stream)
{
    if (stream->deflate64)
        return stream->at < stream->size || stream->checksum == stream->stated_checksum;
    return !stream->zip || unzCloseCurrentFile(stream->zip) == UNZ_OK;
}

static bool read_range(FileStream *stream, size_t offset, size_t size, Arena *arena, Bytes *bytes, Error *error)
{
    offset = size_min(offset, stream->size);
    size = size_min(size, stream->size - offset);
    if (size > DISK_READ_LIMIT)
        return error_set(error, ERROR_LIMIT, "is past the limit of %d MiB", DISK_READ_LIMIT >> 20);
    uint8_t *data = arena_alloc(arena, size + 1, 1);
    if (!data)
        return error_out_of_memory(error);
    if (!stream_seek(stream, offset) || stream_read(stream, data, size) != size || !location_verify(stream))
        return error_set(error, ERROR_FORMAT, "is damaged or cut short");
    *bytes = (Bytes){data, size};
    return true;
}

bool location_read(const Location *location, size_t offset, size_t size, Arena *arena, Bytes *bytes, Error *error)
{
    FileStream *stream = location_open(location, error);
    if (!stream)
        return false;
    const bool whole = read_range(stream, offset, size, arena, bytes, error);
    stream_close(stream);
    return whole || error_in(error, "%s in %s", location->name, location->path);
}
