#include "engine/catalog/listing.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"

#include <stdlib.h>
#include <string.h>

Listing listing_begin(Catalog *list, const Files *files)
{
    list->entries.count = 0;
    arena_reset(&list->arena);
    Listing listing = {list, files};
    Error keys_will_do;
    if (files)
        localization_load(&listing.localization, files, files_language(files), &keys_will_do);
    return listing;
}

void listing_end(Listing *listing, int (*compare)(const void *a, const void *b))
{
    if (compare && listing->list->entries.count)
        qsort(listing->list->entries.items, listing->list->entries.count, sizeof(CatalogEntry), compare);
    localization_free(&listing->localization);
    name_map_free(&listing->places);
    arena_free(&listing->scratch);
}

int listing_compare(const void *a, const void *b)
{
    const CatalogEntry *first = a, *second = b;
    if (first->current != second->current)
        return first->current ? -1 : 1;
    for (const char *x = first->name, *y = second->name;; x++, y++) {
        const size_t x_digits = strspn(x, "0123456789"), y_digits = strspn(y, "0123456789");
        if (x_digits && y_digits && x_digits != y_digits)
            return x_digits < y_digits ? -1 : 1;
        if (!*x || text_lower(*x) != text_lower(*y))
            return text_compare_fold(x, y);
    }
}

const char *listing_keep(Listing *listing, const char *text)
{
    const char *kept = arena_copy_text(&listing->list->arena, text);
    return kept ? kept : "";
}

const char *listing_keep_title(Listing *listing, const char *text)
{
    char title[NAME_SIZE], converted[CHARSET_GROWTH * NAME_SIZE];
    size_t length = 0;
    for (const char *at = localization_text(&listing->localization, text); *at && length < sizeof title - 1; at++) {
        const bool escaped_break = text_starts(at, "\\n");
        at += escaped_break;
        if (!escaped_break && !strchr(" \t\r\n", *at))
            title[length++] = *at;
        else if (length && title[length - 1] != ' ')
            title[length++] = ' ';
    }
    title[length - (length && title[length - 1] == ' ')] = '\0';
    return listing_keep(listing, charset_from_game(converted, sizeof converted, title));
}

CatalogEntry *listing_add(Listing *listing, const char *name)
{
    const CatalogEntry entry = {listing_keep(listing, name), "", "", "", "", ""};
    Catalog *list = listing->list;
    const size_t place = list->entries.count;
    if (!*entry.name || !array_push(&list->entries, entry))
        return NULL;
    name_map_set(&listing->places, entry.name, (uint32_t)place);
    return &list->entries.items[place];
}

CatalogEntry *listing_find(const Listing *listing, const char *name)
{
    uint32_t place;
    return name_map_find(&listing->places, name, &place) ? &listing->list->entries.items[place] : NULL;
}

CatalogEntry *listing_add_file(Listing *listing, const char *file, const char *prefix, const FileInfo *info)
{
    char name[NAME_SIZE];
    path_with_extension(name, sizeof name, file + strlen(prefix), "");
    /* A menu puts the name between quotes in a command, and a pack can hold any name. */
    CatalogEntry *entry = files_name_is_safe(file) ? listing_add(listing, name) : NULL;
    if (!entry)
        return NULL;
    const SearchPath *path = files_search_path(listing->files);
    entry->game = listing_keep(listing, path->games[info->game]);
    entry->current = info->game + 1 == path->game_count;
    entry->modified = info->modified;
    entry->nanoseconds = info->nanoseconds;
    return entry;
}

const char *listing_picture(Listing *listing, const char *folder, const char *name, size_t game)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".tga"};
    char file[NAME_SIZE];
    if (!text_copy(file, sizeof file, folder) || !text_append(file, sizeof file, name) ||
        !files_has_prefix(listing->files, file))
        return "";
    const size_t stem_length = strlen(file);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        FileInfo info;
        if (text_copy(file + stem_length, sizeof file - stem_length, extensions[i]) &&
            files_find(listing->files, file, &info) && info.game >= game)
            return listing_keep(listing, file);
    }
    return "";
}

const CatalogEntry *catalog_find(const Catalog *list, const char *name)
{
    for (size_t i = 0; i < list->entries.count; i++)
        if (text_equal_fold(list->entries.items[i].name, name))
            return &list->entries.items[i];
    return NULL;
}

void catalog_free(Catalog *list)
{
    array_free(&list->entries);
    arena_free(&list->arena);
}
