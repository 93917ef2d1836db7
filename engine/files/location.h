/* Where a file's bytes lie on disk: alone, or inside a PAK or a zip. */
#pragma once

#include "engine/files/stream.h"

typedef enum { LOCATION_LOOSE, LOCATION_PAK, LOCATION_ZIP } LocationKind;

typedef struct {
    LocationKind kind;
    const char *path; /* the pack, or the folder that a loose file's name starts from */
    const char *name;
    uint64_t size;
    uint64_t offset; /* of the bytes in a PAK; of the directory's record in a zip */
} Location;

/* NULL if there is no such file. It lasts until the files are next listed. */
const Location *files_locate(const Files *files, const char *name);

/* These are stream_open and files_read_part for a file that need not be in an index. */
FileStream *location_open(const Location *location, Error *error);
bool location_read(const Location *location, size_t offset, size_t size, Arena *arena, Bytes *bytes, Error *error);

/* Whether a stream that was read to its end held the bytes that its zip's checksum promised. */
bool location_verify(FileStream *stream);

/* Puts these files above the search path, as one more game folder, until the next mount or refresh. Of two with one
 * name, the first wins. The texts must last as long. False when memory runs out. */
bool files_add_game(Files *files, const char *game, const Location *locations, size_t count);
