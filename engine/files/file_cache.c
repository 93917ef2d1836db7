#include "engine/files/file_cache.h"

#include "engine/base/text.h"

#include <stdlib.h>

static _Atomic(CachedFile *) *list_of(FileCache *cache, const char *name)
{
    uint32_t hash = 0;
    for (; *name; name++)
        hash = 31 * hash + (uint8_t)text_lower(*name);
    return &cache->buckets[hash % FILE_CACHE_BUCKETS];
}

const CachedFile *file_cache_find(FileCache *cache, const char *name)
{
    const CachedFile *copy = atomic_load(list_of(cache, name));
    while (copy && !text_equal_fold(copy->name, name))
        copy = copy->next;
    return copy;
}

void file_cache_put(FileCache *cache, CachedFile *copy)
{
    _Atomic(CachedFile *) *list = list_of(cache, copy->name);
    do
        copy->next = atomic_load(list);
    while (!atomic_compare_exchange_weak(list, &copy->next, copy));
}

void file_cache_add(FileCache *cache, const char *name, FileInfo info, Bytes bytes)
{
    CachedFile *copy = calloc(1, sizeof *copy);
    if (!copy)
        return;
    copy->name = arena_copy_text(&copy->arena, name);
    copy->info = info;
    copy->info.source = arena_copy_text(&copy->arena, info.source ? info.source : "");
    if (bytes.data)
        copy->bytes = (Bytes){arena_copy(&copy->arena, bytes.data, bytes.size), bytes.size};
    if (copy->name && copy->info.source && (copy->bytes.data || !bytes.data))
        file_cache_put(cache, copy);
    else
        cached_file_destroy(copy);
}

CachedFile *file_cache_take(FileCache *cache, const char *name)
{
    CachedFile *taken = NULL;
    for (CachedFile *copy = atomic_exchange(list_of(cache, name), NULL), *next; copy; copy = next) {
        next = copy->next;
        if (!text_equal_fold(copy->name, name))
            file_cache_put(cache, copy);
        else if (taken) /* two threads read the file at once */
            cached_file_destroy(copy);
        else
            taken = copy;
    }
    return taken;
}

void file_cache_clear(FileCache *cache)
{
    for (size_t i = 0; i < FILE_CACHE_BUCKETS; i++) {
        for (CachedFile *copy = atomic_exchange(&cache->buckets[i], NULL), *next; copy; copy = next) {
            next = copy->next;
            cached_file_destroy(copy);
        }
    }
    cache->clearings++;
}

void cached_file_destroy(CachedFile *copy)
{
    if (copy)
        arena_free(&copy->arena);
    free(copy);
}
