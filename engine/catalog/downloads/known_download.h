/* A download that an archive's record describes, so that nothing about its place has to be guessed. */
#pragma once

#include "engine/files/files.h"

#include <stdatomic.h>

/* Both are paths from the top, with a first slash. A `from` that ends in a slash stands for all below it. */
typedef struct {
    const char *from; /* in the zip */
    const char *to;   /* in Quake's folder; NULL leaves the file out */
} ArchiveRule;

typedef struct {
    const char *id, *file_name, *title;
    const ArchiveRule *rules; /* the longest `from` that fits a file wins, and the first of equals */
    size_t rule_count;
    const char *game;       /* the folder that the archive starts it in, or "" */
    const char *folders[2]; /* names for its own folder, the better first */
    const char *bases;      /* as a manifest has them */
    bool is_base_game;      /* it goes in the id1 of its folder */
    const atomic_bool *cancelled;
} KnownDownload;

/* Installs the zip or PAK at `path` in a folder of its own, and names that in `game`. The folder appears whole or not
 * at all. Any thread may call it. It is in unpack.c. */
bool known_download_install(const SearchPath *search, const char *path, const KnownDownload *download, const Log *log,
                            char game[NAME_SIZE], Error *error);
