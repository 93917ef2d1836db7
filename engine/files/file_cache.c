#include "engine/files/file_cache.h"

#include "engine/base/text.h"

#include <stdlib.h>

static _Atomic(FileCopy *) *list_of(FileCopies *copies, const char *name)
{
    uint32_t hash = 0;
    for (; *name; name++)
        hash = 31 * hash + (uint8_t)text_lower(*name);
    return &copies->lists[hash % COPY_LISTS];
}

const FileCopy *copies_find(FileCopies *copies, const char *name)
{
    const FileCopy *copy = atomic_load(list_of(copies, name));
    while (copy && !text_equal_fold(copy->name, name))
        copy = copy->next;
    return copy;
}

void copies_put(FileCopies *copies, FileCopy *copy)
{
    _Atomic(FileCopy *) *list = list_of(copies, copy->name);
    do
        copy->next = atomic_load(list);
    while (!atomic_compare_exchange_weak(list, &copy->next, copy));
}

void copies_add(FileCopies *copies, const char *name, FileInfo info, Bytes bytes)
{
    FileCopy *copy = calloc(1, sizeof *copy);
    if (!copy)
        return;
    copy->name = arena_copy_text(&copy->arena, name);
    copy->info = info;
    copy->info.source = arena_copy_text(&copy->arena, info.source ? info.source : "");
    if (bytes.data)
        copy->bytes = (Bytes){arena_copy(&copy->arena, bytes.data, bytes.size), bytes.size};
    if (copy->name && copy->info.source && (copy->bytes.data || !bytes.data))
        copies_put(copies, copy);
    else
        file_copy_destroy(copy);
}

FileCopy *copies_take(FileCopies *copies, const char *name)
{
    FileCopy *taken = NULL;
    for (FileCopy *copy = atomic_exchange(list_of(copies, name), NULL), *next; copy; copy = next) {
        next = copy->next;
        if (!text_equal_fold(copy->name, name))
            copies_put(copies, copy);
        else if (taken) /* two threads read the file at once */
            file_copy_destroy(copy);
        else
            taken = copy;
    }
    return taken;
}

void copies_clear(FileCopies *copies)
{
    for (size_t i = 0; i < COPY_LISTS; i++) {
        for (FileCopy *copy = atomic_exchange(&copies->lists[i], NULL), *next; copy; copy = next) {
            next = copy->next;
            file_copy_destroy(copy);
        }
    }
    copies->clearings++;
}

void file_copy_destroy(FileCopy *copy)
{
    if (copy)
        arena_free(&copy->arena);
    free(copy);
}
