#include "engine/addons/install/installed.h"

#include "engine/base/text.h"
#include "engine/catalog/downloads/manifest.h"
#include "engine/files/disk.h"

static void add_folder(Installed *installed, const char *user_root, const char *name)
{
    char path[PATH_SIZE];
    path_join(path, sizeof path, user_root, name);
    const Manifest manifest = manifest_read_head(path);
    if (!*manifest.release || (manifest.is_incomplete && name_map_find(&installed->by_id, manifest.release, NULL)))
        return;
    Arena *arena = &installed->arena;
    const InstalledRelease found = {arena_copy_text(arena, name), arena_copy_text(arena, manifest.base),
                                    !manifest.is_incomplete};
    const char *id = arena_copy_text(arena, manifest.release);
    if (id && found.folder && found.bases && array_push(&installed->items, found))
        name_map_set(&installed->by_id, id, (uint32_t)installed->items.count - 1);
}

void installed_scan(Installed *installed, const char *user_root)
{
    DiskListing folders = {0};
    Error unlisted;
    installed_free(installed);
    if (user_root)
        disk_list(user_root, &installed->arena, &folders, &unlisted);
    for (size_t i = 0; i < folders.count; i++) {
        const char *name = folders.entries[i].name;
        char inner[NAME_SIZE];
        if (!folders.entries[i].info.is_folder || !files_name_is_safe(name))
            continue;
        add_folder(installed, user_root, name);
        if (text_starts_fold(name, release_librequake()->game) && path_join(inner, sizeof inner, name, "id1"))
            add_folder(installed, user_root, inner);
    }
}

const InstalledRelease *installed_find(const Installed *installed, const Release *release)
{
    uint32_t place;
    return name_map_find(&installed->by_id, release->id, &place) ? &installed->items.items[place] : NULL;
}

const char *installed_folder(const Installed *installed, const Release *release)
{
    const InstalledRelease *found = installed_find(installed, release);
    return found && found->is_whole ? found->folder : NULL;
}

bool installed_set_bases(const char *user_root, const char *folder, const char *bases, Error *error)
{
    char path[PATH_SIZE];
    Arena arena = {0};
    Manifest manifest = {0};
    path_join(path, sizeof path, user_root, folder);
    const bool was_read = manifest_read(&manifest, path, &arena, error);
    text_copy(manifest.base, sizeof manifest.base, bases);
    const bool written = was_read && manifest_write(&manifest, path, error);
    manifest_free(&manifest);
    arena_free(&arena);
    return written;
}

void installed_free(Installed *installed)
{
    array_free(&installed->items);
    name_map_free(&installed->by_id);
    arena_free(&installed->arena);
}
