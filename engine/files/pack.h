/* The directory of a PAK, or of a zip such as a PK3. */
#pragma once

#include "engine/base/array.h"
#include "engine/files/location.h"

typedef ARRAY(Location) Locations;

enum { PACK_MAX_FILES = 1 << 20 };

/* Appends the pack's files, whose names are kept in `arena`, with single forward slashes, and may not be safe.
 * `path` must outlive them. A pack's kind is known by its content. On failure nothing is appended. */
bool pack_list(const char *path, Arena *arena, Locations *files, Error *error);
/* Refuses the files from `first` on if they are far larger than the pack at `path` that they came in. */
bool pack_check_ratio(const char *path, const Locations *files, size_t first, Error *error);
