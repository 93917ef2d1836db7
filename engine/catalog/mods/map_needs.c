#include "engine/catalog/mods/map_needs.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/catalog/map_summaries.h"
#include "engine/formats/entity_text.h"
#include "engine/formats/progs.h"

#include <string.h>

/* The spawnflags that leave an entity out on easy, normal and hard. */
enum { DEATHMATCH_ONLY = 256 | 512 | 1024 };
enum { MOST_NAMED = 3 };

/* When memory runs out, the name is left out. */
static void add_need(NeedSet *set, const char *name, Arena *arena)
{
    uint32_t place;
    if (set->list.count && name_map_find(&set->places, name, &place)) {
        set->list.items[place].uses++;
        return;
    }
    const char *kept = arena_copy_text(arena, name);
    if (kept && array_push(&set->list, (Need){kept, 1}) &&
        !name_map_set(&set->places, kept, (uint32_t)set->list.count - 1))
        set->list.count--;
}

/* Editors and compilers leave these in maps, and other games' starts do nothing here, so no player misses them. */
static bool is_inert(const char *class_name)
{
    static const char *const starts[] = {"_",         "light",      "dynamiclight", "info_player_",
                                         "info_null", "func_group", "func_detail",  "misc_external_map"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_fold(class_name, starts[i]))
            return true;
    return !*class_name;
}

static void add_entity(MapNeeds *needs, EntityText *text, NeedSet *maps)
{
    char class_name[NAME_SIZE] = "", next_map[NAME_SIZE] = "";
    int flags = 0;
    while (entity_text_next_pair(text)) {
        if (text_equal(text->key, "classname"))
            text_copy(class_name, sizeof class_name, text->value);
        else if (text_equal(text->key, "spawnflags"))
            flags = text_to_int(text->value);
        else if (text_equal(text->key, "map"))
            text_copy(next_map, sizeof next_map, text->value);
        else if (text->key[0] != '_')
            add_need(&needs->keys, text->key, &needs->arena);
    }
    if (!is_inert(class_name) && (flags & DEATHMATCH_ONLY) != DEATHMATCH_ONLY)
        add_need(&needs->classes, class_name, &needs->arena);
    if (*next_map)
        add_need(maps, next_map, &needs->arena);
}

static void free_set(NeedSet *set)
{
    array_free(&set->list);
    name_map_free(&set->places);
}

void map_needs_gather(MapNeeds *needs, const Files *files, const char *map, bool follows_exits)
{
    NeedSet maps = {0};
    Arena scratch = {0};
    size_t game = 0;
    needs->classes.places.exact_case = needs->keys.places.exact_case = true;
    add_need(&maps, map, &needs->arena);
    for (size_t i = 0; i < maps.list.count && (i == 0 || follows_exits); i++) {
        char file[NAME_SIZE];
        FileInfo info;
        Error ignored; /* starting the map reports it */
        if (!text_format(file, sizeof file, "maps/%s.bsp", maps.list.items[i].name) ||
            !files_find(files, file, &info) || (i > 0 && info.game != game))
            continue;
        game = info.game;
        const char *entities = map_entities_read(files, file, &scratch);
        EntityText text = entity_text_over(entities ? entities : "");
        while (entity_text_next_block(&text))
            add_entity(needs, &text, &maps);
        entity_text_finish(&text, &ignored);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    free_set(&maps);
}

static void meet(NeedSet *set, const char *name)
{
    uint32_t place;
    if (name_map_find(&set->places, name, &place))
        set->list.items[place].is_met = true;
}

static void forget_meetings(NeedSet *set)
{
    for (size_t i = 0; i < set->list.count; i++)
        set->list.items[i].is_met = false;
}

static size_t count_unmet(const NeedSet *set)
{
    size_t count = 0;
    for (size_t i = 0; i < set->list.count; i++)
        count += !set->list.items[i].is_met;
    return count;
}

bool map_needs_compare(MapNeeds *needs, const Files *files, Shortfall *shortfall)
{
    Arena arena = {0};
    Bytes file;
    Progs progs;
    Error ignored;
    const bool can_run = files_read(files, "progs.dat", &arena, &file, &ignored) &&
                         progs_parse(file, &arena, &progs, &ignored) && progs.header_crc == PROGS_SERVER_CRC;
    if (can_run) {
        forget_meetings(&needs->classes);
        forget_meetings(&needs->keys);
        for (size_t i = 1; i < progs.function_count; i++)
            meet(&needs->classes, progs.functions[i].name);
        for (size_t i = 0; i < progs.field_definition_count; i++)
            meet(&needs->keys, progs.field_definitions[i].name);
        *shortfall = (Shortfall){count_unmet(&needs->classes), count_unmet(&needs->keys), progs.function_count};
    }
    arena_free(&arena);
    return can_run;
}

/* Whether `a` is named before `b`. */
static bool comes_before(const Need *a, const Need *b)
{
    return a->uses != b->uses ? a->uses > b->uses : a < b;
}

void map_needs_describe(const MapNeeds *needs, char text[NAME_SIZE])
{
    const size_t count = count_unmet(&needs->classes);
    const Need *last = NULL;
    text[0] = '\0';
    for (size_t named = 0; named < MOST_NAMED; named++) {
        const Need *next = NULL;
        for (size_t i = 0; i < needs->classes.list.count; i++) {
            const Need *need = &needs->classes.list.items[i];
            if (!need->is_met && (!last || comes_before(last, need)) && (!next || comes_before(need, next)))
                next = need;
        }
        if (!next)
            break;
        text_format(text + strlen(text), NAME_SIZE - strlen(text), "%s%.*s",
                    !last                ? ""
                    : named + 1 == count ? " and "
                                         : ", ",
                    AT_MOST_BYTES(30, next->name));
        last = next;
    }
    /* A map's author chose these names. */
    for (char *at = text; *at; at++)
        if ((uint8_t)*at < ' ' || (uint8_t)*at > '~')
            *at = '?';
    if (count > MOST_NAMED)
        text_format(text + strlen(text), NAME_SIZE - strlen(text), " and %zu more", count - MOST_NAMED);
}

void map_needs_free(MapNeeds *needs)
{
    free_set(&needs->classes);
    free_set(&needs->keys);
    arena_free(&needs->arena);
}
