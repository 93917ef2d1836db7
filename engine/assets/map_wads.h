/* The WADs that a map's worldspawn names, for textures that were left out of the BSP. Private to this folder. */
#pragma once

#include "engine/assets/store.h"
#include "engine/base/array.h"

typedef ARRAY(const char *) WadPaths;

/* Adds the paths in the `wad` key, which are those of the mapper's own disk. False when memory runs out. */
bool map_wads_list(const char *entities, Arena *arena, WadPaths *paths);

typedef struct {
    Wad wad;
    const WadLump *lump;
} WadTexture;

/* Set the first two, and zero the rest. No WAD is read until a texture is asked for. */
typedef struct {
    const Assets *assets;
    Arena *scratch;
    bool opened;
    ARRAY(WadTexture) textures;
    NameMap places; /* in `textures` */
} MapWads;

/* For BspFiles.find_texture, with a MapWads as the user. */
bool map_wads_find_texture(void *user, const char *entities, const char *name, Image *image);
void map_wads_free(MapWads *wads);
