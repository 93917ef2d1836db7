#include "engine/catalog/downloads/contents.h"

#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"

#include <string.h>

static bool is_telling_level(const char *name)
{
    return file_is_level(name) && !text_ends_fold(name, "start.bsp");
}

static bool add_name(Contents *contents, const char *name, bool is_packed)
{
    const bool is_code = text_equal_fold(name, "progs.dat");
    contents->has_code |= is_code;
    if (!is_code && !file_is_in_game_folder(name) && !text_ends_fold(name, ".dem") &&
        !text_equal_fold(name, "quake.rc"))
        return true;
    if (name_map_find(&contents->index, name, NULL))
        return !is_packed || name_map_set(&contents->index, name, true);
    contents->level_count += is_telling_level(name);
    return array_push(&contents->names, name) && name_map_set(&contents->index, name, is_packed);
}

static bool add_pack(Contents *contents, const Location *pack)
{
    char path[PATH_SIZE];
    Locations packed = {0};
    Error error;
    contents->has_packs = true;
    path_join(path, sizeof path, pack->path, pack->name);
    bool fits = pack_list(path, &contents->loose.arena, &packed, &error) || error.kind != ERROR_MEMORY;
    for (size_t i = 0; fits && i < packed.count; i++)
        fits = add_name(contents, packed.items[i].name, true);
    array_free(&packed);
    return fits;
}

bool contents_list(Contents *contents, const char *folder, const Manifest *manifest, Error *error)
{
    if (!disk_is_folder(folder))
        return true;
    const char *kept = arena_copy_text(&contents->loose.arena, folder);
    if (kept && !bundle_open(&contents->loose, kept, error))
        return false;
    NameMap recorded = {0};
    bool fits = kept != NULL;
    for (size_t i = 0; fits && i < manifest->files.count; i++)
        fits = name_map_set(&recorded, manifest->files.items[i].name, 0);
    for (size_t i = 0; fits && i < contents->loose.files.count; i++) {
        const Location *file = &contents->loose.files.items[i];
        if (*manifest->download && !name_map_find(&recorded, file->name, NULL))
            continue;
        const bool is_mounted =
            !strchr(file->name, '/') && (text_ends_fold(file->name, ".pk3") || file_pak_number(file->name) >= 0);
        fits = is_mounted ? add_pack(contents, file) : add_name(contents, file->name, false);
    }
    name_map_free(&recorded);
    return fits || error_out_of_memory(error);
}

size_t contents_shared_levels(const Contents *a, const Contents *b)
{
    size_t shared = 0;
    for (size_t i = 0; i < a->names.count; i++)
        shared += is_telling_level(a->names.items[i]) && name_map_find(&b->index, a->names.items[i], NULL);
    return shared;
}

bool contents_would_hide(const Contents *older, const Contents *newer)
{
    for (size_t i = 0; i < newer->names.count; i++) {
        uint32_t is_packed = false, was_packed = false;
        name_map_find(&newer->index, newer->names.items[i], &is_packed);
        if (!is_packed && name_map_find(&older->index, newer->names.items[i], &was_packed) && was_packed)
            return true;
    }
    return false;
}

bool contents_cover(const Contents *newer, const Contents *older)
{
    size_t counted = 0, shared = 0;
    for (size_t i = 0; i < older->names.count; i++) {
        /* Demos may be the player's. */
        const bool is_shared = name_map_find(&newer->index, older->names.items[i], NULL);
        shared += is_shared;
        counted += is_shared || !text_ends_fold(older->names.items[i], ".dem");
    }
    return 2 * shared >= counted;
}

void contents_free(Contents *contents)
{
    array_free(&contents->names);
    name_map_free(&contents->index);
    bundle_free(&contents->loose);
    *contents = (Contents){0};
}
