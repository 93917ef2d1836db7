/* A WAD2 or WAD3 archive, such as gfx.wad or a mapper's textures. Its lumps point into the file, which must outlive
 * them. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"
#include "engine/formats/images/image.h"
#include "engine/formats/images/palette.h"

enum { WAD_NAME_WIDTH = 16 };

typedef struct {
    char name[WAD_NAME_WIDTH + 1];
    Bytes bytes;  /* as much of it as the file holds */
    size_t reach; /* the bytes from its start to the file's end, for a lump whose size is stated too low */
} WadLump;

typedef struct {
    const WadLump *lumps;
    uint32_t lump_count;
    bool has_palettes; /* WAD3: each texture has colours of its own */
} Wad;

bool wad_parse(Bytes file, Arena *arena, Wad *wad, Error *error);
/* The first lump of that name, in any letter case, or NULL. */
const WadLump *wad_find(const Wad *wad, const char *name);
/* A texture's largest mip, in the colours of `palette`. False if the lump is no texture, or memory runs out. */
bool wad_read_texture(const Wad *wad, const WadLump *lump, const Palette *palette, Arena *arena, Image *image);
