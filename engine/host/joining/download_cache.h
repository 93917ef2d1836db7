/* Keeps the files that servers have sent, in one folder of the user folder that no game can mount or read. Each is
 * named by a hash, so no name of a server's choosing reaches the disk. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/net/downloads/download_protocol.h"

#define DOWNLOAD_CACHE_FOLDER ".from-servers"

enum { DOWNLOAD_CACHE_MIB = 2048, DOWNLOAD_CACHE_FILES = 32768 };

bool download_cache_path(const char *user_root, ContentHash key, char path[PATH_SIZE]);
/* Marks a file as just used, so that it is among the last to go. */
void download_cache_touch(const char *path);
/* Deletes the files that were used longest ago, until the cache has room for so many more. */
void download_cache_make_room(const char *user_root, uint64_t bytes, size_t count);
/* Parses the bytes as the kind of file that `name` says, and only then writes them, in one step. */
bool download_cache_store(const char *path, const char *name, Bytes bytes, Error *error);
