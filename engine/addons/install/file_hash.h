/* The SHA-256 of a file on disk. */
#pragma once

#include "engine/catalog/downloads/manifest.h"

#include <stdatomic.h>

/* Any thread may call it. It gives up once `cancelled`, which may be NULL, is set. */
bool file_hash(const char *path, const atomic_bool *cancelled, char hex[RELEASE_ID_SIZE], Error *error);
