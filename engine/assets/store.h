/* What the parts of engine/assets share. Private to them. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/base/array.h"
#include "engine/base/name_map.h"
#include "engine/files/files.h"
#include "engine/formats/images/wad.h"
#include "engine/formats/wav.h"

typedef enum {
    ASSET_MODEL,
    ASSET_ENHANCED_MODEL, /* a skeletal model, fitted to the MDL that it is drawn for */
    ASSET_PLACEHOLDER,
    ASSET_SOUND,
    ASSET_SKYBOX,
    ASSET_PICTURE,
    ASSET_KINDS
} AssetKind;

typedef struct {
    union { /* first, so that a pointer to one of these is also a pointer to its Asset */
        Model model;
        Sample sample;
        Skybox skybox;
        Picture picture;
    };
    Handle id;
    AssetKind kind;
    char *name;
    uint64_t stamp;     /* of the files that it came from */
    uint32_t shortages; /* as counted when it began to load */
    uint32_t holders;
    bool failed;         /* kept so that the files are tried, and the player is warned, only once */
    bool is_from_server; /* a picture that is, which does not stay loaded as others do */
    Bytes skin_files;    /* see assets_skin_files */
    uint64_t skins_stamp;
    Arena arena;
    size_t bytes; /* as last counted */
} Asset;

typedef struct Glyphs Glyphs;

struct Assets {
    Files *files;
    Jobs jobs;
    Log log, outer_log; /* the first passes on to the second */
    AssetSettings settings;
    SoundDecoder *sound_decoder;

    ARRAY(Asset *) slots; /* NULL where free */
    size_t first_free;    /* no slot below it is free */
    uint32_t generation;
    uint32_t shortages; /* how often memory has run out; what was loaded before the last time may be incomplete */
    NameMap names[ASSET_KINDS];
    size_t bytes;
    Asset *largest, *newest; /* the newest is counted when the next is added */

    Glyphs *glyphs;

    Arena game; /* lasts until the next reset */
    Palette palette;
    Wad gfx;
    size_t gfx_game;
};

/* An empty store that loads files just as `assets` does. NULL when memory runs out. */
Assets *store_create_like(const Assets *assets, Log log);
/* NULL unless it was loaded with the same stamp, and memory has not run out since. */
Asset *store_find(const Assets *assets, AssetKind kind, const char *name, uint64_t stamp);
/* An empty asset that nobody holds. It takes the name over from any older one, which lasts while it is held. */
Asset *store_add(Assets *assets, AssetKind kind, const char *name, uint64_t stamp);
void store_remove(Assets *assets, Asset *asset);
/* Reads a picture's files again, and keeps the picture as it is if they give none. */
void store_reload_picture(Assets *assets, Asset *asset);
void store_release(const void *held);
uint32_t store_next_generation(Assets *assets);
/* Mixes a file's size, date and game folder, or its absence, into `stamp`. */
uint64_t store_stamp(const Assets *assets, const char *name, uint64_t stamp);
/* Whether the file is in game folder `lowest_game` or a higher one. A file that modifies another counts only then,
 * or one made for id1 would land on every mod's file of the same name. */
bool store_has_file(const Assets *assets, const char *name, size_t lowest_game);
/* Reads a file that need not exist, and warns if it exists and cannot be read. */
bool store_read_optional(const Assets *assets, const char *name, size_t lowest_game, Arena *arena, Bytes *bytes);

/* Records how much of the memory budget the asset uses. */
void store_set_size(Assets *assets, Asset *asset, size_t bytes);
/* The bytes that assets may still take. A load may start while there are any. */
size_t store_bytes_left(const Assets *assets);
/* The error for a file that does not fit the budget. Returns false. */
bool store_over_budget(const char *name, Error *error);
