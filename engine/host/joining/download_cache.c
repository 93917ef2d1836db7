#include "engine/host/joining/download_cache.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/images/image_read.h"
#include "engine/formats/models/md3.h"
#include "engine/formats/models/mdl.h"
#include "engine/formats/models/sprite.h"
#include "engine/formats/progs.h"
#include "engine/formats/wav.h"

#include <stdlib.h>
#include <time.h>

bool download_cache_path(const char *user_root, ContentHash key, char path[PATH_SIZE])
{
    return text_format(path, PATH_SIZE, "%s/" DOWNLOAD_CACHE_FOLDER "/%s", user_root, key.text);
}

void download_cache_touch(const char *path)
{
    disk_set_modified(path, (DiskInfo){.modified = (int64_t)time(NULL)});
}

static int compare_ages(const void *a, const void *b)
{
    const DiskInfo first = ((const DiskEntry *)a)->info, second = ((const DiskEntry *)b)->info;
    return disk_is_older(second, first) - disk_is_older(first, second);
}

void download_cache_make_room(const char *user_root, uint64_t bytes, size_t count)
{
    char folder[PATH_SIZE], path[PATH_SIZE];
    Arena arena = {0};
    DiskListing listing = {0};
    Error ignored;
    if (path_join(folder, sizeof folder, user_root, DOWNLOAD_CACHE_FOLDER) &&
        disk_list(folder, &arena, &listing, &ignored) && listing.count) {
        for (size_t i = 0; i < listing.count; i++)
            bytes += listing.entries[i].info.size;
        count += listing.count;
        qsort(listing.entries, listing.count, sizeof *listing.entries, compare_ages);
        for (size_t i = 0;
             i < listing.count && (bytes > (uint64_t)DOWNLOAD_CACHE_MIB << 20 || count > DOWNLOAD_CACHE_FILES); i++) {
            if (path_join(path, sizeof path, folder, listing.entries[i].name) && disk_remove(path, &ignored)) {
                bytes -= listing.entries[i].info.size;
                count--;
            }
        }
    }
    arena_free(&arena);
}

/* As when they are loaded, an MDL or a sprite may stop short. */
static bool parse_model(const char *name, Bytes bytes, Arena *arena, Error *error)
{
    if (bsp_recognise(bytes))
        return bsp_parse(&(BspFiles){name, bytes}, arena, &(Bsp){0}, error);
    if (mdl_recognise(bytes))
        return mdl_parse(assets_pad_file(bytes, arena), arena, &(Mdl){0}, error);
    if (sprite_recognise(bytes))
        return sprite_parse(assets_pad_file(bytes, arena), arena, &(Sprite){0}, error);
    if (md3_recognise(bytes))
        return md3_parse(bytes, arena, &(Skeletal){0}, error);
    if (iqm_recognise(bytes))
        return iqm_parse(bytes, arena, &(Skeletal){0}, error);
    return error_set(error, ERROR_FORMAT, "not a BSP, MDL, sprite, MD3 or IQM file");
}

static bool parse(const char *name, Bytes bytes, Arena *arena, Error *error)
{
    Reader in = reader_over(bytes);
    switch (download_kind(name)) {
    case DOWNLOAD_MODEL:
        return parse_model(name, bytes, arena, error);
    case DOWNLOAD_LIGHT:
        return reader_match(&in, "QLIT") || error_set(error, ERROR_FORMAT, "not a file of light");
    case DOWNLOAD_SOUND:
        /* The decoders of the other formats read from a file, and check it as it loads. */
        return !wav_recognise(bytes, name) || wav_parse(bytes, arena, &(Sample){0}, error);
    case DOWNLOAD_CLIENT_CODE:
        return progs_parse(bytes, arena, &(Progs){0}, error);
    case DOWNLOAD_SKIN_LIST:
        return md3_parse_skin(bytes, arena, &(SkinFile){0}, error);
    case DOWNLOAD_SKIN:
    case DOWNLOAD_SKY:
    case DOWNLOAD_PICTURE:
    case DOWNLOAD_WAD_PICTURE:
        return image_read(bytes, NULL, arena, &(Image){0}, error);
    default:
        return error_set(error, ERROR_UNSUPPORTED, "not a kind of file that is taken from servers");
    }
}

bool download_cache_store(const char *path, const char *name, Bytes bytes, Error *error)
{
    Arena arena = {0};
    const bool parsed = parse(name, bytes, &arena, error);
    arena_free(&arena);
    return parsed && disk_write_copy(path, bytes, error);
}
