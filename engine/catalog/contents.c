#include "engine/catalog/contents.h"

#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"

#include <string.h>

static bool add_name(Contents *contents, const char *name)
{
    const bool is_code = text_equal_fold(name, "progs.dat");
    contents->has_code |= is_code;
    if (!is_code && !file_is_in_game_folder(name) && !text_ends_fold(name, ".dem") &&
        !text_equal_fold(name, "quake.rc"))
        return true;
    return name_map_find(&contents->index, name, NULL) ||
           (array_push(&contents->names, name) && name_map_set(&contents->index, name, 0));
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
        fits = add_name(contents, packed.items[i].name);
    array_free(&packed);
    return fits;
}

bool contents_list(Contents *contents, const char *folder, Error *error)
{
    if (!disk_is_folder(folder))
        return true;
    const char *kept = arena_copy_text(&contents->loose.arena, folder);
    if (kept && !bundle_open(&contents->loose, kept, error))
        return false;
    bool fits = kept != NULL;
    for (size_t i = 0; fits && i < contents->loose.files.count; i++) {
        const Location *file = &contents->loose.files.items[i];
        fits = !strchr(file->name, '/') && file_is_pack(file->name) ? add_pack(contents, file)
                                                                    : add_name(contents, file->name);
    }
    return fits || error_out_of_memory(error);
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
