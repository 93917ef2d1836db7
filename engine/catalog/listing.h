/* Helpers for building a Catalog. Private to this folder. */
#pragma once

#include "engine/catalog/catalog.h"
#include "engine/files/localization.h"

typedef struct {
    Catalog *list;
    const Files *files;
    Localization localization;
    NameMap places; /* of the entries, by name */
    Arena scratch;
} Listing;

/* Empties `list`. */
Listing listing_begin(Catalog *list, const Files *files);
/* Puts the list in the order of `compare`, which takes two CatalogEntry, and frees the rest. */
void listing_end(Listing *listing, int (*compare)(const void *a, const void *b));
/* The last game folder's first, then by name, with numbers in order of value. */
int listing_compare(const void *a, const void *b);

/* Adds an entry with no texts but its name. NULL when memory runs out. */
CatalogEntry *listing_add(Listing *listing, const char *name);
/* As catalog_find, but quick however long the list. */
CatalogEntry *listing_find(const Listing *listing, const char *name);
/* Adds a file, which is named without `prefix` and its extension. */
CatalogEntry *listing_add_file(Listing *listing, const char *file, const char *prefix, const FileInfo *info);
/* Copies a text into the list. "" when memory runs out. */
const char *listing_keep(Listing *listing, const char *text);
/* The same, translated, trimmed and put on one line. */
const char *listing_keep_title(Listing *listing, const char *text);
/* The image `folder` + `name`, of any kind, from game folder `game` or a later one. "" if there is none. */
const char *listing_picture(Listing *listing, const char *folder, const char *name, size_t game);
