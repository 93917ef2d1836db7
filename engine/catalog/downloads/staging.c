#include "engine/catalog/downloads/staging.h"

#include "engine/base/text.h"
#include "engine/files/disk.h"

/* Its first dot keeps it out of the index and the list of mods. */
#define STAGING_FOLDER ".unpacking"

enum { MOST_AT_ONCE = 64 };

static void remove_tree(const char *path)
{
    Arena arena = {0};
    DiskListing inside = {0};
    Error ignored;
    char child[PATH_SIZE];
    /* Tried first, so that a link is removed and never followed. */
    if (disk_remove(path, &ignored))
        return;
    disk_list(path, &arena, &inside, &ignored);
    for (size_t i = 0; i < inside.count; i++)
        if (path_join(child, sizeof child, path, inside.entries[i].name))
            remove_tree(child);
    arena_free(&arena);
    disk_remove(path, &ignored);
}

/* Call it with the user root locked, so that no folder is taken meanwhile. */
static void remove_unused(const char *user_root)
{
    Arena arena = {0};
    DiskListing inside = {0};
    Error ignored;
    char all[PATH_SIZE], path[PATH_SIZE];
    path_join(all, sizeof all, user_root, STAGING_FOLDER);
    disk_list(all, &arena, &inside, &ignored);
    for (size_t i = 0; i < inside.count && path_join(path, sizeof path, all, inside.entries[i].name); i++) {
        FILE *lock = inside.entries[i].info.is_folder ? disk_try_lock(path) : NULL;
        const bool is_unused = lock || !inside.entries[i].info.is_folder;
        disk_unlock(lock);
        if (is_unused)
            remove_tree(path);
    }
    arena_free(&arena);
    disk_remove(all, &ignored);
}

void staging_remove_abandoned(const char *user_root)
{
    char all[PATH_SIZE];
    if (!path_join(all, sizeof all, user_root, STAGING_FOLDER) || !disk_is_folder(all))
        return;
    FILE *lock = disk_lock(user_root);
    remove_unused(user_root);
    disk_unlock(lock);
}

bool staging_open(Staging *staging, const char *user_root, Error *error)
{
    FILE *lock = disk_lock(user_root);
    remove_unused(user_root);
    int number = 0;
    do
        text_format(staging->folder, sizeof staging->folder, "%s/" STAGING_FOLDER "/%d", user_root, ++number);
    while (number <= MOST_AT_ONCE && disk_stat(staging->folder, NULL));
    const bool made = number <= MOST_AT_ONCE
                          ? disk_make_folders(staging->folder, error)
                          : error_set(error, ERROR_LIMIT, "the limit of %d installs are under way", MOST_AT_ONCE);
    staging->lock = made ? disk_try_lock(staging->folder) : NULL;
    if (!made)
        staging->folder[0] = '\0';
    disk_unlock(lock);
    return made;
}

void staging_close(Staging *staging, const char *user_root)
{
    FILE *lock = *staging->folder ? disk_lock(user_root) : NULL;
    disk_unlock(staging->lock);
    if (*staging->folder) {
        remove_tree(staging->folder);
        remove_unused(user_root);
    }
    disk_unlock(lock);
}
