/* Installs the mod or the maps in a zip, a PAK or a folder. Private to this folder. */
#pragma once

#include "engine/catalog/downloads/import.h"

/* `path` is absolute. No file reaches its place until all of them have been unpacked whole. */
bool unpack_mod(const SearchPath *search, const char *path, const Log *log, Import *import, Error *error);

/* A name for a map or a demo that is easy to type: `file` without its folder and extension. */
void unpack_plain_name(char name[NAME_SIZE], const char *file);
