/* The documents that come with a mod. */
#pragma once

#include "engine/catalog/catalog.h"

enum { README_MAX_MIB = 4 };

/* Those of game folder `game`, loose or packed, the likeliest to be its readme first. `name` is the file's. */
void readmes_list(Catalog *list, const Files *files, const char *game);
/* Whether a document is plain text, and not such as a PDF. */
bool readme_is_text(const char *name);
/* As well-formed UTF-8 in `arena`, with spaces for tabs and no control character but LF. The error names the file. */
const char *readme_read(const Files *files, const char *game, const char *name, Arena *arena, Error *error);
