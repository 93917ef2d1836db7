/* Reads a game file a piece at a time, as music and demos are read. */
#pragma once

#include "engine/files/files.h"

/* Independent of the Files that opened it: it outlives a mount, and may be used on any one thread. */
typedef struct FileStream FileStream;

/* The error names the file. */
FileStream *stream_open(const Files *files, const char *name, Error *error);
/* Takes NULL. */
void stream_close(FileStream *stream);

size_t stream_size(const FileStream *stream);
size_t stream_position(const FileStream *stream);
/* Returns how many bytes it read: fewer than `size` only at the end, or if the file is damaged. */
size_t stream_read(FileStream *stream, void *out, size_t size);
/* False past the end. In a compressed file, going back means unpacking it again from the start. */
bool stream_seek(FileStream *stream, size_t offset);
