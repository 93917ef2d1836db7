/* The list of maps. Only a BSP's header and entities are read. */
#include "engine/base/text.h"
#include "engine/catalog/listing.h"
#include "engine/catalog/metadata.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/entity_text.h"

enum { MAX_ENTITY_BYTES = 64 << 20 };

/* NULL if the file is no BSP. */
static const char *read_entities(Listing *listing, const char *file)
{
    Bytes bytes;
    Error ignored;
    uint32_t offset, size;
    if (!files_read_part(listing->files, file, 0, BSP_ENTITY_ENTRY_END, &listing->scratch, &bytes, &ignored) ||
        !bsp_locate_entities(bytes, &offset, &size) || size > MAX_ENTITY_BYTES ||
        !files_read_part(listing->files, file, offset, size, &listing->scratch, &bytes, &ignored))
        return NULL;
    return entity_text_of_lump(bytes, &listing->scratch, &ignored);
}

static bool has_player_start(const char *entities)
{
    EntityText text = entity_text_over(entities);
    bool found = false;
    while (!found && entity_text_next_block(&text))
        while (!found && entity_text_next_pair(&text))
            found = text_equal(text.key, "classname") && text_starts(text.value, "info_player_");
    Error ignored;
    entity_text_finish(&text, &ignored);
    return found;
}

static void add_map(void *user, const char *file, const FileInfo *info)
{
    Listing *listing = user;
    arena_reset(&listing->scratch);
    const char *entities = read_entities(listing, file);
    CatalogEntry *map = entities && has_player_start(entities) ? listing_add_file(listing, file, "maps/", info) : NULL;
    if (!map)
        return;
    char title[NAME_SIZE];
    entity_text_world_value(entities, "message", title, sizeof title);
    map->title = listing_keep_title(listing, title);
    map->picture = listing_picture(listing, "levelshots/", map->name, info->game);
    if (!*map->picture)
        map->picture = listing_picture(listing, "maps/", map->name, info->game);
}

/* The re-release's mapdb.json lists episodes {dir, name} and maps {bsp, episode, game}. */
static void name_episodes(Listing *listing)
{
    Bytes file;
    Error ignored;
    if (!files_read_part(listing->files, "mapdb.json", 0, JSON_MAX_BYTES + 1, &listing->scratch, &file, &ignored))
        return;
    cJSON *database = metadata_parse_json(file, "mapdb.json", files_log(listing->files));
    NameMap title_index = {0};
    ARRAY(const char *) titles = {0};
    for (const cJSON *episode = json_first(database, "episodes"); episode; episode = episode->next) {
        const char *dir = json_string(episode, "dir"), *name = json_string(episode, "name");
        if (dir && name && array_push(&titles, listing_keep_title(listing, name)))
            name_map_set(&title_index, dir, (uint32_t)titles.count - 1);
    }
    for (const cJSON *item = json_first(database, "maps"); item && titles.count; item = item->next) {
        const char *bsp = json_string(item, "bsp"), *episode = json_string(item, "episode");
        const char *game = json_string(item, "game");
        CatalogEntry *map = bsp && episode ? listing_find(listing, bsp) : NULL;
        uint32_t index;
        /* Many mods carry another's database unchanged. */
        if (map && (!game || text_equal_fold(game, map->game)) && name_map_find(&title_index, episode, &index))
            map->detail = titles.items[index];
    }
    name_map_free(&title_index);
    array_free(&titles);
    cJSON_Delete(database);
}

void catalog_maps_starting(Catalog *list, const Files *files, const char *start)
{
    char prefix[NAME_SIZE];
    text_format(prefix, sizeof prefix, "maps/%s", start);
    Listing listing = listing_begin(list, files);
    files_list(files, prefix, ".bsp", add_map, &listing);
    name_episodes(&listing);
    listing_end(&listing, listing_compare);
}

void catalog_maps(Catalog *list, const Files *files)
{
    catalog_maps_starting(list, files, "");
}
