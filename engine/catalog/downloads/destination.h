/* Chooses the folder that a download goes to: its earlier version's, or else one of its own. Private to this folder. */
#pragma once

#include "engine/catalog/downloads/contents.h"
#include "engine/catalog/downloads/known_download.h"
#include "engine/catalog/downloads/update.h"
#include "engine/files/files.h"

/* One mod of a download, unpacked and not yet in place. */
typedef struct {
    const char *path; /* of the download */
    const char *top;  /* the mod's folder in it */
    const Contents *contents;
    int first_pak; /* the number that its first pak came with, or -1 */
} Download;

/* Fills `game`, `kind` for a folder that is there already, and the record's `download` and `base`. */
bool destination_choose(const SearchPath *search, const Download *download, Manifest *manifest, char game[NAME_SIZE],
                        UpdateKind *kind, Error *error);
/* The folder that it had before, if that is one of those that it asks for, or else one that is not there yet. */
bool destination_for_known(const SearchPath *search, const KnownDownload *download, char game[NAME_SIZE], Error *error);
