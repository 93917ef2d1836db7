/* What a download brought into its folder, kept there so that it can be updated and removed. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/array.h"
#include "engine/base/error.h"
#include "engine/base/path.h"

/* Its first dot keeps it out of the index, and from game code and other downloads. */
#define RECORD_FILE ".download"

/* Parts the names in `base`. No folder's name has it. */
#define BASE_SEPARATOR ":"

enum { RELEASE_ID_SIZE = 65 };

typedef struct {
    const char *name;
    uint64_t size;
    uint32_t checksum; /* CRC-32 */
} ManifestFile;

/* Starts zeroed. While an update is under way, a name may be there twice: for the old version and for the new. */
typedef struct {
    char download[NAME_SIZE]; /* the name of its file; "" if the folder has no record */
    char base[NAME_SIZE];     /* the mods that go underneath, the lowest first, or "" */
    ARRAY(ManifestFile) files;
    char release[RELEASE_ID_SIZE]; /* its id in the add-on library, or "" */
    bool is_incomplete;            /* files are being changed, or have been taken out */
} Manifest;

/* A folder with no record is no failure. The names are in `arena`. */
bool manifest_read(Manifest *manifest, const char *folder, Arena *arena, Error *error);
/* All but the files, at a cost that does not grow with them. Zeroed if the folder has no record that can be read. */
Manifest manifest_read_head(const char *folder);
bool manifest_write(const Manifest *manifest, const char *folder, Error *error);
/* Whether both list the same files, in the same order, with the same bytes. */
bool manifest_same_files(const Manifest *a, const Manifest *b);
void manifest_free(Manifest *manifest);
