#include "engine/files/zip.h"

#include "engine/base/reader.h"
#include "engine/files/disk.h"

#include <stdlib.h>

typedef struct {
    FILE *file;
    uint64_t size, at;
} ZipSource;

static void *ZCALLBACK source_open(void *unused, const void *path, int mode)
{
    DiskInfo info;
    Error ignored;
    ZipSource *source = disk_stat(path, &info) ? malloc(sizeof *source) : NULL;
    FILE *file = source ? disk_open(path, "rb", &ignored) : NULL;
    if (!file) {
        free(source);
        return NULL;
    }
    *source = (ZipSource){file, info.size, 0};
    return source;
}

static uLong ZCALLBACK source_read(void *unused, void *stream, void *out, uLong size)
{
    ZipSource *source = stream;
    const size_t got = fread(out, 1, size, source->file);
    source->at += got;
    return (uLong)got;
}

static ZPOS64_T ZCALLBACK source_tell(void *unused, void *stream)
{
    return ((const ZipSource *)stream)->at;
}

static long ZCALLBACK source_seek(void *unused, void *stream, ZPOS64_T offset, int origin)
{
    ZipSource *source = stream;
    const uint64_t to = offset + (origin == ZLIB_FILEFUNC_SEEK_END   ? source->size
                                  : origin == ZLIB_FILEFUNC_SEEK_CUR ? source->at
                                                                     : 0);
    if (to != source->at && !disk_seek(source->file, to))
        return -1;
    source->at = to;
    return 0;
}

static int ZCALLBACK source_close(void *unused, void *stream)
{
    fclose(((ZipSource *)stream)->file);
    free(stream);
    return 0;
}

static int ZCALLBACK source_error(void *unused, void *stream)
{
    return ferror(((ZipSource *)stream)->file);
}

static Reader read_at(FILE *file, uint64_t offset, uint8_t *room, size_t size)
{
    return reader_over((Bytes){room, disk_seek(file, offset) ? fread(room, 1, size, file) : 0});
}

/* Zip64 has a longer number in an extra field for each of these that is all ones. */
static uint64_t read_long_offset(Reader *extras, size_t long_sizes)
{
    enum { ZIP64_FIELD = 1 };
    while (!extras->failed && reader_u16(extras) != ZIP64_FIELD)
        reader_skip(extras, reader_u16(extras));
    reader_skip(extras, sizeof(uint16_t) + long_sizes * sizeof(uint64_t));
    const uint64_t low = reader_u32(extras);
    return low | (uint64_t)reader_u32(extras) << 32;
}

bool zip_find_data(FILE *file, uint64_t record, uint64_t *start)
{
    enum { SIZES_AT = 20, OFFSET_AT = 42, LOCAL_LENGTHS_AT = 26, LOCAL_BYTES = 30 };
    uint8_t room[1024];
    Reader in = read_at(file, record, room, sizeof room);
    const bool is_record = reader_match(&in, "PK\1\2");
    reader_seek(&in, SIZES_AT);
    size_t long_sizes = reader_u32(&in) == UINT32_MAX;
    long_sizes += reader_u32(&in) == UINT32_MAX;
    const size_t name_length = reader_u16(&in);
    reader_seek(&in, OFFSET_AT);
    uint64_t local = reader_u32(&in);
    reader_skip(&in, name_length);
    local = local == UINT32_MAX ? read_long_offset(&in, long_sizes) : local;
    if (!is_record || in.failed)
        return false;

    in = read_at(file, local, room, LOCAL_BYTES);
    const bool is_header = reader_match(&in, "PK\3\4");
    reader_seek(&in, LOCAL_LENGTHS_AT);
    *start = local + LOCAL_BYTES + reader_u16(&in);
    *start += reader_u16(&in);
    return is_header && !in.failed;
}

unzFile zip_open(const char *path)
{
    zlib_filefunc64_def functions = {
        .zopen64_file = source_open,
        .zread_file = source_read,
        .ztell64_file = source_tell,
        .zseek64_file = source_seek,
        .zclose_file = source_close,
        .zerror_file = source_error,
    };
    return unzOpen2_64(path, &functions);
}
