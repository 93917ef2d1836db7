/* The re-release's text: `$keys` that stand for lines of localization/loc_LANGUAGE.txt, with {0} for an argument. */
#pragma once

#include "engine/base/name_map.h"
#include "engine/files/files.h"

/* A zeroed one is empty and ready. */
typedef struct Localization {
    Arena arena;
    NameMap keys;
    const char **texts;
} Localization;

/* Replaces the table with the mounted game's. English fills in for what `language` ("french") lacks.
 * A game with no such file gives an empty table, and that is no error. */
bool localization_load(Localization *table, const Files *files, const char *language, Error *error);
void localization_free(Localization *table);

/* These two take a NULL table as an empty one. */

/* What `text` stands for if it is a known `$key`, or else `text` itself. */
const char *localization_text(const Localization *table, const char *text);
/* Builds a print from its arguments, any of which may be a key. If the first has {0}, {1} or {} in it, the rest
 * fill those places; otherwise all are joined. False if the result was cut to fit. */
bool localization_format(const Localization *table, char *out, size_t size, const char *const *parts, size_t count);
