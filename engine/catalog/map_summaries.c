#include "engine/catalog/map_summaries.h"

#include "engine/base/array.h"
#include "engine/base/name_map.h"
#include "engine/base/text.h"
#include "engine/files/location.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/entity_text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ENTITY_BYTES = 64 << 20 };
/* A save waits its turn behind a batch, so batches are short. */
enum { BATCH_MAPS = 64, BATCH_ZIPPED_BYTES = 8 << 20 };

typedef struct {
    const char *file;
    uint64_t stamp;
    MapSummary summary;
    bool is_queued;
} Record;

/* What a map's entities include. */
enum { HAS_PLAYER = 1 << 0, HAS_DEATHMATCH_START = 1 << 1, HAS_MONSTER = 1 << 2, HAS_EXIT = 1 << 3 };

typedef struct {
    uint32_t record;
    uint64_t stamp;
    Location location; /* with no path if the file has gone */
    unsigned contents;
    char title[NAME_SIZE];
} Reading;

struct MapSummaries {
    Jobs jobs;
    Arena texts;
    ARRAY(Record) records;
    NameMap places;
    ARRAY(uint32_t) queue; /* of records */

    /* These belong to the job until it has finished. */
    Reading batch[BATCH_MAPS];
    size_t batch_size;
    Arena batch_texts;
};

/* Only a BSP's header and entities are read. NULL if the file is no BSP. */
static const char *read_entities(FileStream *stream, Arena *arena)
{
    uint8_t header[BSP_ENTITY_ENTRY_END];
    uint32_t offset, size;
    if (!bsp_locate_entities((Bytes){header, stream_read(stream, header, sizeof header)}, &offset, &size) ||
        size > MAX_ENTITY_BYTES || !stream_seek(stream, offset))
        return NULL;
    Error ignored;
    uint8_t *lump = arena_alloc(arena, (size_t)size + 1, 1);
    return lump ? entity_text_of_lump((Bytes){lump, stream_read(stream, lump, size)}, arena, &ignored) : NULL;
}

static unsigned contents_of(const char *entities)
{
    static const struct {
        const char *start;
        unsigned bit;
    } classes[] = {{"info_player_", HAS_PLAYER},
                   {"info_player_deathmatch", HAS_DEATHMATCH_START},
                   {"monster_", HAS_MONSTER},
                   {"trigger_changelevel", HAS_EXIT}};
    /* Nothing more can change what these say. */
    const unsigned enough = HAS_PLAYER | HAS_MONSTER;
    EntityText text = entity_text_over(entities);
    unsigned found = 0;
    while ((found & enough) != enough && entity_text_next_block(&text))
        while (entity_text_next_pair(&text))
            for (size_t i = 0; i < COUNT_OF(classes) && text_equal(text.key, "classname"); i++)
                found |= text_starts(text.value, classes[i].start) ? classes[i].bit : 0;
    Error ignored;
    entity_text_finish(&text, &ignored);
    return found;
}

static int episode_in(const char *file)
{
    static const char digits[] = "0123456789";
    for (const char *at = path_leaf(file); *(at += strcspn(at, digits));) {
        const size_t length = strspn(at, digits);
        if (length <= 2 && text_lower(at[length]) == 'm' && strspn(at + length + 1, digits))
            return text_to_int(at);
        at += length;
    }
    return NO_EPISODE;
}

/* Some arenas have monsters for a lone visitor, so a name such as "lqdm3" or "dm_tower" counts for more. */
static LevelKind kind_of(const char *file, unsigned contents)
{
    const char *name = path_leaf(file), *dm = text_find_fold(name, "dm");
    if (text_starts_fold(name, "start") || text_ends_fold(name, "start.bsp"))
        return LEVEL_START;
    if (dm && (dm[2] == '_' ? dm == name : dm[2] >= '0' && dm[2] <= '9'))
        return LEVEL_DEATHMATCH;
    if ((contents & HAS_MONSTER) || episode_in(file) != NO_EPISODE)
        return LEVEL_SINGLE_PLAYER;
    return contents & HAS_DEATHMATCH_START ? LEVEL_DEATHMATCH : contents & HAS_EXIT ? LEVEL_SINGLE_PLAYER : LEVEL_OTHER;
}

static void read_batch(void *context, size_t index)
{
    MapSummaries *summaries = context;
    Arena scratch = {0};
    for (size_t i = 0; i < summaries->batch_size; i++) {
        Reading *map = &summaries->batch[i];
        Error ignored;
        FileStream *stream = map->location.path ? location_open(&map->location, &ignored) : NULL;
        const char *entities = stream ? read_entities(stream, &scratch) : NULL;
        map->contents = entities ? contents_of(entities) : 0;
        if (map->contents & HAS_PLAYER)
            entity_text_world_value(entities, "message", map->title, sizeof map->title);
        stream_close(stream);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

/* A copy that outlasts a new listing of the files. */
static Location copy_location(const Location *found, Arena *arena)
{
    if (!found)
        return (Location){0};
    Location copy = *found;
    copy.name = arena_copy_text(arena, found->name);
    copy.path = copy.name ? arena_copy_text(arena, found->path) : NULL;
    return copy;
}

static void take_stamp(void *user, const char *name, const FileInfo *info)
{
    Record *found = user;
    if (text_equal_fold(name, found->file))
        found->stamp = files_stamp(info);
}

/* Records get their stamps from a listing. Under -watch, files_find may give that of an older copy instead. */
static bool is_still_listed(const Files *files, const Record *record)
{
    Record found = {record->file, ~record->stamp};
    files_list(files, record->file, "", take_stamp, &found);
    return found.stamp == record->stamp;
}

static void start_batch(MapSummaries *summaries, const Files *files)
{
    arena_reset(&summaries->batch_texts);
    size_t zipped_bytes = 0, count = 0;
    for (; count < summaries->queue.count && count < BATCH_MAPS && zipped_bytes < BATCH_ZIPPED_BYTES; count++) {
        const uint32_t place = summaries->queue.items[count];
        Record *record = &summaries->records.items[place];
        const bool is_same = is_still_listed(files, record);
        const Location location =
            copy_location(is_same ? files_locate(files, record->file) : NULL, &summaries->batch_texts);
        zipped_bytes += location.kind == LOCATION_ZIP ? (size_t)location.size : 0;
        summaries->batch[count] = (Reading){place, record->stamp, location};
        record->is_queued = false;
        /* The game or the file has changed while it waited, so it is queued again when it is next asked for. */
        if (!is_same)
            record->stamp = ~record->stamp;
    }
    summaries->batch_size = count;
    if (count) {
        array_remove(&summaries->queue, 0, count);
        jobs_start(&summaries->jobs, read_batch, summaries);
    }
}

static bool take_batch(MapSummaries *summaries, bool wait)
{
    if (!summaries->batch_size || !jobs_finish(&summaries->jobs, wait))
        return false;
    for (size_t i = 0; i < summaries->batch_size; i++) {
        const Reading *map = &summaries->batch[i];
        Record *record = &summaries->records.items[map->record];
        const char *title = arena_copy_text(&summaries->texts, map->title);
        if (record->stamp == map->stamp)
            record->summary = (MapSummary){true, map->contents & HAS_PLAYER, title ? title : "",
                                           kind_of(record->file, map->contents), episode_in(record->file)};
    }
    summaries->batch_size = 0;
    return true;
}

const char *map_entities_read(const Files *files, const char *file, Arena *arena)
{
    char beside[NAME_SIZE];
    FileInfo map, info;
    Bytes text;
    Error ignored;
    if (path_with_extension(beside, sizeof beside, file, ".ent") && files_find(files, file, &map) &&
        files_find(files, beside, &info) && info.game >= map.game &&
        files_read_part(files, beside, 0, MAX_ENTITY_BYTES, arena, &text, &ignored))
        return entity_text_of_lump(text, arena, &ignored);
    FileStream *stream = stream_open(files, file, &ignored);
    const char *entities = stream ? read_entities(stream, arena) : NULL;
    stream_close(stream);
    return entities;
}

MapSummaries *map_summaries_create(Jobs jobs)
{
    MapSummaries *summaries = calloc(1, sizeof *summaries);
    if (summaries)
        summaries->jobs = jobs;
    return summaries;
}

void map_summaries_destroy(MapSummaries *summaries)
{
    if (!summaries)
        return;
    take_batch(summaries, true);
    array_free(&summaries->queue);
    name_map_free(&summaries->places);
    array_free(&summaries->records);
    arena_free(&summaries->texts);
    arena_free(&summaries->batch_texts);
    free(summaries);
}

MapSummary map_summaries_ask(MapSummaries *summaries, const char *file, const FileInfo *info)
{
    /* Quake's boxes of health and ammunition are maps too, with names like b_shell0. */
    const MapSummary guess = {.is_level = !text_starts_fold(path_leaf(file), "b_"),
                              .title = "",
                              .kind = kind_of(file, HAS_MONSTER),
                              .episode = episode_in(file)};
    const uint64_t stamp = files_stamp(info);
    uint32_t place = (uint32_t)summaries->records.count;
    if (!name_map_find(&summaries->places, file, &place)) {
        const Record record = {arena_copy_text(&summaries->texts, file), ~stamp};
        if (!record.file || !array_push(&summaries->records, record) ||
            !name_map_set(&summaries->places, record.file, place))
            return guess;
    }
    Record *record = &summaries->records.items[place];
    if (record->stamp != stamp && (record->is_queued || array_push(&summaries->queue, place)))
        *record = (Record){record->file, stamp, guess, true};
    return record->stamp == stamp ? record->summary : guess;
}

bool map_summaries_poll(MapSummaries *summaries, const Files *files)
{
    const bool learned = take_batch(summaries, false);
    if (!summaries->batch_size)
        start_batch(summaries, files);
    return take_batch(summaries, false) || learned;
}

void map_summaries_finish(MapSummaries *summaries, const Files *files)
{
    do {
        take_batch(summaries, true);
        start_batch(summaries, files);
    } while (summaries->batch_size);
}
