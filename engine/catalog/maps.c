/* The list of maps. */
#include "engine/base/text.h"
#include "engine/catalog/listing.h"
#include "engine/catalog/metadata.h"

typedef struct {
    Listing listing;
    MapSummaries *summaries;
} MapListing;

static void ask_for_map(void *user, const char *file, const FileInfo *info)
{
    map_summaries_ask(user, file, info);
}

static void add_map(void *user, const char *file, const FileInfo *info)
{
    MapListing *maps = user;
    Listing *listing = &maps->listing;
    const MapSummary summary = map_summaries_ask(maps->summaries, file, info);
    CatalogEntry *map = summary.is_level ? listing_add_file(listing, file, "maps/", info) : NULL;
    if (!map)
        return;
    map->title = listing_keep_title(listing, summary.title);
    map->kind = summary.kind;
    map->episode = summary.episode;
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
        if (!map || (game && !text_equal_fold(game, map->game)))
            continue;
        if (name_map_find(&title_index, episode, &index))
            map->detail = titles.items[index];
        if (cJSON_IsFalse(cJSON_GetObjectItem(item, "sp")) && cJSON_IsTrue(cJSON_GetObjectItem(item, "dm")))
            map->kind = LEVEL_DEATHMATCH;
    }
    name_map_free(&title_index);
    array_free(&titles);
    cJSON_Delete(database);
}

void catalog_maps_so_far(Catalog *list, const Files *files, MapSummaries *summaries, const char *start)
{
    char prefix[NAME_SIZE];
    text_format(prefix, sizeof prefix, "maps/%s", start);
    files_list(files, prefix, ".bsp", ask_for_map, summaries);
    map_summaries_poll(summaries, files);
    MapListing maps = {listing_begin(list, files), summaries};
    files_list(files, prefix, ".bsp", add_map, &maps);
    name_episodes(&maps.listing);
    listing_end(&maps.listing, listing_compare);
}

void catalog_maps(Catalog *list, const Files *files, MapSummaries *summaries)
{
    files_list(files, "maps/", ".bsp", ask_for_map, summaries);
    map_summaries_finish(summaries, files);
    catalog_maps_so_far(list, files, summaries, "");
}
