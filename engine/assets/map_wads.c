#include "engine/assets/map_wads.h"

#include "engine/base/text.h"
#include "engine/formats/entity_text.h"

#include <string.h>

bool map_wads_list(const char *entities, Arena *arena, WadPaths *paths)
{
    EntityText text = entity_text_over(entities);
    bool fits = true;
    entity_text_next_block(&text);
    while (entity_text_next_pair(&text)) {
        if (!text_equal_fold(text.key + (text.key[0] == '_'), "wad"))
            continue;
        for (const char *at = text.value + strspn(text.value, "; "); *at && fits; at += strspn(at, "; ")) {
            const size_t length = strcspn(at, ";");
            const char *path = arena_copy_text_n(arena, at, length);
            fits = path && array_push(paths, path);
            at += length;
        }
    }
    Error error;
    return (entity_text_finish(&text, &error) || error.kind != ERROR_MEMORY) && fits;
}

static bool find_wad(const Files *files, const char *path, char name[NAME_SIZE])
{
    static const char *const folders[] = {"", "gfx", "wads", "textures", "maps"};
    if (text_copy(name, NAME_SIZE, path) && files_find(files, name, NULL))
        return true;
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (path_join(name, NAME_SIZE, folders[i], path_leaf(path)) &&
            path_with_extension(name, NAME_SIZE, name, ".wad") && files_find(files, name, NULL))
            return true;
    return false;
}

/* The first WAD that has a name wins it. */
static bool add_wad(MapWads *wads, const char *name, Error *error)
{
    Bytes file;
    Wad wad;
    if (!files_read(wads->assets->files, name, wads->scratch, &file, error))
        return false;
    if (!wad_parse(file, wads->scratch, &wad, error))
        return error_in(error, "%s", name);
    for (const WadLump *lump = wad.lumps; lump < wad.lumps + wad.lump_count; lump++)
        if (!name_map_find(&wads->places, lump->name, NULL) &&
            !(array_push(&wads->textures, (WadTexture){wad, lump}) &&
              name_map_set(&wads->places, lump->name, (uint32_t)wads->textures.count - 1)))
            return error_set(error, ERROR_MEMORY, "%s: out of memory", name);
    return true;
}

static void open_wads(MapWads *wads, const char *entities)
{
    WadPaths paths = {0};
    NameMap read = {0};
    bool fits = map_wads_list(entities, wads->scratch, &paths);
    for (size_t i = 0; fits && i < paths.count; i++) {
        char name[NAME_SIZE];
        Error error;
        if (!find_wad(wads->assets->files, paths.items[i], name) || !path_with_plain_slashes(name, sizeof name, name) ||
            name_map_find(&read, name, NULL))
            continue;
        const char *kept = arena_copy_text(wads->scratch, name);
        fits = kept && name_map_set(&read, kept, 0);
        if (fits && !add_wad(wads, name, &error))
            log_warning(&wads->assets->log, "%s", error.text);
    }
    if (!fits)
        log_warning(&wads->assets->log, "a map's WADs: out of memory");
    name_map_free(&read);
    array_free(&paths);
}

bool map_wads_find_texture(void *user, const char *entities, const char *name, Image *image)
{
    MapWads *wads = user;
    if (!wads->opened)
        open_wads(wads, entities);
    wads->opened = true;
    uint32_t place;
    if (!name_map_find(&wads->places, name, &place))
        return false;
    const WadTexture *found = &wads->textures.items[place];
    return wad_read_texture(&found->wad, found->lump, &wads->assets->palette, wads->scratch, image);
}

void map_wads_free(MapWads *wads)
{
    array_free(&wads->textures);
    name_map_free(&wads->places);
}
