#include "engine/addons/index/index_cache.h"

#include "engine/addons/setup.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"

#include <inttypes.h>

void index_cache_path(const char *user_root, const AddonServer *server, char path[PATH_SIZE])
{
    text_format(path, PATH_SIZE, "%s/" ADDON_CACHE "/catalogue-%08" PRIx32 ".json", user_root,
                text_hash(server->url, false));
}

static void load_server(IndexLoad *load, const AddonServer *server)
{
    char path[PATH_SIZE];
    DiskInfo info;
    index_cache_path(load->user_root, server, path);
    if (!disk_stat(path, &info))
        return;
    Arena scratch = {0};
    Bytes file;
    Error error;
    size_t records;
    if (!disk_read(path, &scratch, &file, &error))
        load->error = error;
    else if (!release_index_add(&load->index, server, file, &records, &error))
        error_write(&load->error, error.kind, "%s: %s", path, error.text);
    else if (!load->fetched || info.modified < load->fetched)
        load->fetched = info.modified;
    arena_free(&scratch);
}

void index_cache_load(void *context)
{
    IndexLoad *load = context;
    load->index = (ReleaseIndex){0};
    load->fetched = 0;
    load->error = (Error){ERROR_NONE};
    for (size_t i = 0; i < load->server_count; i++)
        load_server(load, &load->servers[i]);
    if (!release_index_finish(&load->index)) {
        release_index_free(&load->index);
        error_write(&load->error, ERROR_MEMORY, "out of memory");
    }
}
