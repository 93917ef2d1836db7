/* Reads the small files that describe a game or a mod, such as a store's manifest or descript.ion.
 * Private to the catalog. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/json.h"
#include "engine/base/log.h"

/* These read `name`, in any letter case, from a folder on disk, which may be NULL. They return NULL if there is no
 * such file, and also, after a warning, if it cannot be used. */
char *metadata_read_text(const char *folder, const char *name, Arena *arena, const Log *log);
cJSON *metadata_read_json(const char *folder, const char *name, Arena *scratch, const Log *log);

/* As json_parse, but a fault becomes a warning that names the file. */
cJSON *metadata_parse_json(Bytes file, const char *name, const Log *log);
