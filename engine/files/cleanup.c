#include "engine/files/cleanup.h"

#include "engine/base/text.h"
#include "engine/files/disk.h"

#include <time.h>

enum { GRACE_SECONDS = 3600 };

static bool is_abandoned(int64_t modified)
{
    return modified < (int64_t)time(NULL) - GRACE_SECONDS;
}

static void remove_if_abandoned(void *files, const char *name, const FileInfo *info)
{
    Error ignored;
    if (!info->packed && is_abandoned(info->modified))
        files_remove(files, name, &ignored);
}

static void clean_root(const char *root)
{
    Arena arena = {0};
    DiskListing listing;
    Error ignored;
    disk_list(root, &arena, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        const DiskEntry *entry = &listing.entries[i];
        char path[PATH_SIZE];
        if (text_ends_fold(entry->name, DISK_UNFINISHED) && is_abandoned(entry->info.modified) &&
            path_join(path, sizeof path, root, entry->name))
            disk_remove(path, &ignored);
    }
    arena_free(&arena);
}

void cleanup_temporary_files(Files *files)
{
    if (!files_search_path(files)->user_root)
        return;
    files_list(files, "", DISK_UNFINISHED, remove_if_abandoned, files);
    clean_root(files_search_path(files)->user_root);
}
