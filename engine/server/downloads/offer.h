/* The files that a level offers to clients that lack them: its map with its light, its models with their
 * skins, its sounds, its skybox, a mod's own pictures in gfx.wad, and the game's client program with its art. Nothing
 * else is ever sent, and nothing from the packs of the base game or of a mission pack. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/array.h"
#include "engine/base/name_map.h"
#include "engine/net/downloads/download_protocol.h"

typedef struct Level Level;

typedef struct {
    ListedFile listed; /* it has no hash until it has been read */
    bool is_unreadable;
    Bytes bytes; /* kept from the first time that a client asks for it */
    bool has_crc;
    uint16_t crc;
} OfferedFile;

/* Starts zeroed, and catches up with the level's precaches whenever a client asks. */
typedef struct {
    size_t models_seen, sounds_seen;
    ARRAY(OfferedFile) files;
    NameMap places;
    size_t hashed; /* how many of the files are in `list` */
    Writer list;
    Writer notes;
    Bytes program;
    Arena arena;
} Offer;

/* The lines that tell a Sconce client of the mods, the map and the client program. */
const char *offer_notes(Level *level);

/* The game's DOWNLOAD_PROGRAM, or no bytes. */
Bytes offer_program(Level *level);

const Offer *offer_of(Level *level);
/* These take the bytes that they read from `*budget`, and read nothing once it is spent, so that a tick stays short.
 * They return whether they are done. */
bool offer_make_list(Level *level, size_t *budget);
bool offer_load(Level *level, size_t index, size_t *budget);

void offer_free(Offer *offer);
