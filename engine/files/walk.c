#include "engine/files/walk.h"

#include "engine/base/text.h"

static bool walk_listing(Walk *walk, const DiskListing *listing, const char *prefix, int depth);

/* Whether the folder is a link to the one that it lies in, or to one above that. */
static bool leads_back(const char *path)
{
    char target[PATH_SIZE], folder[PATH_SIZE], parent[PATH_SIZE];
    return disk_absolute(target, path) && path_join(target, sizeof target, target, "") &&
           path_folder(folder, sizeof folder, path) && disk_absolute(parent, folder) &&
           path_join(parent, sizeof parent, parent, "") && text_starts(parent, target);
}

static bool walk_folder(Walk *walk, const char *name, const DiskInfo *info, int depth)
{
    char path[PATH_SIZE];
    if (depth > WALK_MAX_DEPTH || !path_join(path, sizeof path, walk->root, name)) {
        if (depth <= WALK_MAX_DEPTH + 1)
            error_write(&walk->unlisted, ERROR_LIMIT, "%s/%s: lies past the limit of %d folders deep", walk->root, name,
                        WALK_MAX_DEPTH);
        return true;
    }
    Arena arena = {0};
    DiskListing listing;
    /* Such a link gives the files that it leads to, and none of the folders. */
    const bool fits = disk_list(path, &arena, &listing, &walk->unlisted)
                          ? (!walk->enter || walk->enter(walk->user, name, info, &listing)) &&
                                walk_listing(walk, &listing, name, leads_back(path) ? WALK_MAX_DEPTH + 1 : depth)
                          : walk->unlisted.kind != ERROR_MEMORY;
    arena_free(&arena);
    return fits;
}

static bool walk_listing(Walk *walk, const DiskListing *listing, const char *prefix, int depth)
{
    for (size_t i = 0; i < listing->count; i++) {
        const DiskEntry *entry = &listing->entries[i];
        char name[NAME_SIZE];
        walk->cut_short = ++walk->entries > WALK_MAX_ENTRIES;
        if (walk->cut_short)
            break;
        if (entry->name[0] == '.')
            continue;
        if (!path_join(name, sizeof name, prefix, entry->name)) {
            error_write(&walk->unlisted, ERROR_LIMIT, "%s/%.64s...: its name is past the limit of %d bytes", walk->root,
                        name, NAME_SIZE - 1);
            continue;
        }
        if (entry->info.is_folder && walk->only_folder && !text_equal_fold(name, walk->only_folder))
            continue;
        if (!(entry->info.is_folder ? walk_folder(walk, name, &entry->info, depth + 1)
                                    : walk->visit(walk->user, name, &entry->info)))
            return false;
    }
    return true;
}

bool walk_files(Walk *walk, const DiskListing *top)
{
    return walk_listing(walk, top, "", 0);
}
