/* A mod as it is distributed: a zip, a PAK or a folder, often with a wrapping folder and clutter beside the mod. */
#pragma once

#include "engine/files/pack.h"

/* Starts zeroed. */
typedef struct {
    bool is_folder;
    Locations files;
    Arena arena;
} Bundle;

/* Lists its files. `path` must outlive it. Of the errors here, only this one names `path`. */
bool bundle_open(Bundle *bundle, const char *path, Error *error);
void bundle_free(Bundle *bundle);

/* Refuses a bundle whose unpacked size is past the limit. */
bool bundle_check_size(const Bundle *bundle, Error *error);
/* Writes one file to `path` on disk. `checksum` gets its CRC-32, and may be NULL. */
bool bundle_copy_out(const Location *file, const char *path, uint32_t *checksum, Error *error);
/* The CRC-32 of one file. */
bool bundle_checksum(const Location *file, uint32_t *checksum, Error *error);
