/* Which releases the user folder holds, read from the manifests of its game folders. */
#pragma once

#include "engine/addons/index/release.h"
#include "engine/base/array.h"
#include "engine/base/name_map.h"

typedef struct {
    const char *folder; /* in the user folder; a base game's ends in "/id1" */
    const char *bases;
    bool is_whole; /* otherwise it was uninstalled, or is being changed, and the folder is kept for it */
} InstalledRelease;

/* Starts zeroed. */
typedef struct {
    ARRAY(InstalledRelease) items;
    NameMap by_id;
    Arena arena;
} Installed;

/* Replaces what it held. */
void installed_scan(Installed *installed, const char *user_root);
/* NULL if no folder is the release's. */
const InstalledRelease *installed_find(const Installed *installed, const Release *release);
/* NULL unless it is there whole. */
const char *installed_folder(const Installed *installed, const Release *release);
/* Puts an installed release on other mods. */
bool installed_set_bases(const char *user_root, const char *folder, const char *bases, Error *error);
void installed_free(Installed *installed);
