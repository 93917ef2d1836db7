#include "engine/catalog/metadata.h"

#include "engine/base/encoding.h"
#include "engine/files/disk.h"

enum { LARGEST_FILE_BYTES = 16 << 20 };

static bool read_file(const char *folder, const char *name, Arena *arena, const Log *log, char path[PATH_SIZE],
                      Bytes *file)
{
    DiskInfo info;
    Error error;
    if (!folder || !disk_resolve(path, folder, name) || !disk_stat(path, &info))
        return false;
    if (info.size > LARGEST_FILE_BYTES)
        error_write(&error, ERROR_LIMIT, "%s: is past the limit of %d MiB", path, LARGEST_FILE_BYTES >> 20);
    else if (disk_read(path, arena, file, &error))
        return true;
    log_warning(log, "%s", error.text);
    return false;
}

char *metadata_read_text(const char *folder, const char *name, Arena *arena, const Log *log)
{
    char path[PATH_SIZE];
    Bytes file;
    if (!read_file(folder, name, arena, log, path, &file))
        return NULL;
    Error error;
    char *text = encoding_file_text(file, arena, &error);
    if (!text)
        log_warning(log, "%s: %s", path, error.text);
    return text;
}

cJSON *metadata_read_json(const char *folder, const char *name, Arena *scratch, const Log *log)
{
    char path[PATH_SIZE];
    Bytes file;
    return read_file(folder, name, scratch, log, path, &file) ? metadata_parse_json(file, path, log) : NULL;
}

cJSON *metadata_parse_json(Bytes file, const char *name, const Log *log)
{
    Error error;
    cJSON *document = json_parse(file, &error);
    if (!document)
        log_warning(log, "%s: %s", name, error.text);
    return document;
}
