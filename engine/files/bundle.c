#include "engine/files/bundle.h"

#include "engine/base/text.h"
#include "engine/files/walk.h"

#include <zlib.h>

enum { MAX_MIB = 16384 };

typedef struct {
    Bundle *bundle;
    const char *root;
} Gathering;

static bool add_file(void *user, const char *name, const DiskInfo *info)
{
    const Gathering *gathering = user;
    Bundle *bundle = gathering->bundle;
    const Location file = {LOCATION_LOOSE, gathering->root, arena_copy_text(&bundle->arena, name), info->size};
    return file.name && array_push(&bundle->files, file);
}

static bool list_folder(Bundle *bundle, const char *root, Error *error)
{
    DiskListing top;
    Walk walk = {root, add_file, &(Gathering){bundle, root}};
    if (!disk_list(root, &bundle->arena, &top, error))
        return false;
    if (!walk_files(&walk, &top))
        return error_out_of_memory(error);
    if (walk.cut_short)
        return error_set(error, ERROR_LIMIT, "%s: holds more than the limit of %d files", root, WALK_MAX_ENTRIES);
    return walk.unlisted.kind == ERROR_NONE || error_set(error, walk.unlisted.kind, "%s", walk.unlisted.text);
}

bool bundle_open(Bundle *bundle, const char *path, Error *error)
{
    bundle->is_folder = disk_is_folder(path);
    return bundle->is_folder ? list_folder(bundle, path, error)
                             : pack_list(path, &bundle->arena, &bundle->files, error);
}

void bundle_free(Bundle *bundle)
{
    array_free(&bundle->files);
    arena_free(&bundle->arena);
}

bool bundle_check_size(const Bundle *bundle, Error *error)
{
    double mib = 0;
    for (size_t i = 0; i < bundle->files.count; i++)
        mib += (double)bundle->files.items[i].size / (1 << 20);
    if (mib > MAX_MIB)
        return error_set(error, ERROR_LIMIT, "unpacks to more than the limit of %d GiB", MAX_MIB >> 10);
    return true;
}

static bool refuse_write(const Location *file, Error *error)
{
    return error_set(error, ERROR_SYSTEM, "%s: cannot be written: is the disk full?", file->name);
}

/* `out` may be NULL. */
static bool pour(const Location *file, FILE *out, uint32_t *checksum, Error *error)
{
    FileStream *in = location_open(file, error);
    bool poured = in != NULL;
    uint8_t buffer[1 << 16];
    uLong sum = 0;
    for (size_t size; poured && (size = stream_read(in, buffer, sizeof buffer)) > 0;) {
        sum = crc32(sum, buffer, (uInt)size);
        poured = !out || fwrite(buffer, 1, size, out) == size || refuse_write(file, error);
    }
    if (poured && (stream_position(in) != stream_size(in) || !location_verify(in)))
        poured = error_set(error, ERROR_FORMAT, "%s: is damaged or cut short", file->name);
    stream_close(in);
    if (checksum)
        *checksum = (uint32_t)sum;
    return poured;
}

bool bundle_copy_out(const Location *file, const char *path, uint32_t *checksum, Error *error)
{
    FILE *out = disk_open(path, "wb", error);
    const bool poured = out && pour(file, out, checksum, error);
    return out && (fclose(out) == 0 || (poured && refuse_write(file, error))) && poured;
}

bool bundle_checksum(const Location *file, uint32_t *checksum, Error *error)
{
    return pour(file, NULL, checksum, error);
}
