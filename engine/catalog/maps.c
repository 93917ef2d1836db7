/* The list of maps. Only a BSP's header and entities are read. */
#include "engine/base/encoding.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/catalog/installs/pairs.h"
#include "engine/catalog/listing.h"
#include "engine/formats/entity_text.h"

enum { BSP_ENTITY_LUMP_END = 12, MAX_ENTITY_BYTES = 64 << 20 };

/* NULL if the file is no BSP. */
static const char *read_entities(Listing *listing, const char *file)
{
    Bytes bytes;
    Error ignored;
    if (!files_read_part(listing->files, file, 0, BSP_ENTITY_LUMP_END, &listing->scratch, &bytes, &ignored))
        return NULL;
    Reader in = reader_over(bytes);
    const bool known =
        reader_match(&in, "BSP2") || reader_match(&in, "2PSB") || reader_match(&in, " 46Q") || reader_u32(&in) == 29;
    const uint32_t offset = reader_u32(&in), size = reader_u32(&in);
    if (!known || in.failed || size > MAX_ENTITY_BYTES ||
        !files_read_part(listing->files, file, offset, size, &listing->scratch, &bytes, &ignored))
        return NULL;
    return entity_text_of_lump(bytes, &listing->scratch);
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

/* The re-release's mapdb.json lists episodes {dir, name}, and then maps {bsp, episode, game}. */
typedef struct {
    const char *dir, *name, *bsp, *episode, *game; /* NULL until it is read */
} DatabaseObject;

typedef struct {
    Listing *listing;
    NameMap episodes; /* places in `titles` */
    ARRAY(const char *) titles;
    DatabaseObject object;
} MapDatabase;

static void end_object(MapDatabase *database)
{
    const DatabaseObject *object = &database->object;
    if (object->dir && object->name &&
        array_push(&database->titles, listing_keep_title(database->listing, object->name)))
        name_map_set(&database->episodes, object->dir, (uint32_t)database->titles.count - 1);
    CatalogEntry *map = object->bsp && object->episode ? listing_find(database->listing, object->bsp) : NULL;
    uint32_t episode;
    /* Many mods carry another's database unchanged. */
    if (map && (!object->game || text_equal_fold(object->game, map->game)) &&
        name_map_find(&database->episodes, object->episode, &episode))
        map->detail = database->titles.items[episode];
}

static void note_pair(void *user, const char *key, const char *value)
{
    MapDatabase *database = user;
    DatabaseObject *object = &database->object;
    const struct {
        const char *key, **field;
    } fields[] = {{"dir", &object->dir},
                  {"name", &object->name},
                  {"bsp", &object->bsp},
                  {"episode", &object->episode},
                  {"game", &object->game}};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (text_equal(key, fields[i].key))
            *fields[i].field = value;
    if (!*key) {
        end_object(database);
        *object = (DatabaseObject){0};
    }
}

static void name_episodes(Listing *listing)
{
    Bytes file;
    Error ignored;
    const bool has_one = files_read(listing->files, "mapdb.json", &listing->scratch, &file, &ignored);
    char *text = has_one ? encoding_clean_text(file, &listing->scratch) : NULL;
    MapDatabase database = {listing};
    if (text)
        pairs_read(text, note_pair, &database);
    name_map_free(&database.episodes);
    array_free(&database.titles);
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
