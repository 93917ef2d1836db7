#include "engine/base/name_map.h"

#include "engine/base/text.h"

#include <stdlib.h>

enum { SMALLEST_CAPACITY = 32 };

/* The high bits are mixed into the low ones, which choose the entry. */
static uint32_t hash_name(const char *name)
{
    const uint32_t hash = text_hash(name, true);
    return hash ^ hash >> 16;
}

/* The entry that holds `name`, or the empty one where it would go. */
static NameMapEntry *probe(const NameMap *map, const char *name, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        NameMapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->name)
            return entry;
        if (entry->hash == hash && (map->exact_case ? text_equal : text_equal_fold)(entry->name, name))
            return entry;
    }
}

static bool grow(NameMap *map)
{
    NameMap grown = *map;
    grown.capacity = map->capacity ? 2 * map->capacity : SMALLEST_CAPACITY;
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].name)
            *probe(&grown, map->entries[i].name, map->entries[i].hash) = map->entries[i];
    free(map->entries);
    *map = grown;
    return true;
}

bool name_map_set(NameMap *map, const char *name, uint32_t value)
{
    if (2 * map->count >= map->capacity && !grow(map))
        return false;
    const uint32_t hash = hash_name(name);
    NameMapEntry *entry = probe(map, name, hash);
    map->count += !entry->name;
    *entry = (NameMapEntry){name, hash, value};
    return true;
}

bool name_map_find(const NameMap *map, const char *name, uint32_t *value)
{
    const NameMapEntry *entry = map->count ? probe(map, name, hash_name(name)) : NULL;
    if (!entry || !entry->name)
        return false;
    if (value)
        *value = entry->value;
    return true;
}

void name_map_remove(NameMap *map, const char *name)
{
    NameMapEntry *entry = map->count ? probe(map, name, hash_name(name)) : NULL;
    if (!entry || !entry->name)
        return;
    entry->name = NULL;
    map->count--;

    /* Entries that had probed past the gap are placed again. */
    const size_t mask = map->capacity - 1;
    for (size_t at = ((size_t)(entry - map->entries) + 1) & mask; map->entries[at].name; at = (at + 1) & mask) {
        const NameMapEntry moved = map->entries[at];
        map->entries[at].name = NULL;
        *probe(map, moved.name, moved.hash) = moved;
    }
}

void name_map_free(NameMap *map)
{
    free(map->entries);
    *map = (NameMap){.exact_case = map->exact_case};
}
