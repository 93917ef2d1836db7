/* What goes with a saved game's file: its picture, its place among the autosaves, and the mod that it belongs to. */
#pragma once

#include "engine/base/writer.h"
#include "engine/files/files.h"

enum { THUMBNAIL_WIDTH = 320, THUMBNAIL_HEIGHT = 180, CAMPAIGN_SIZE = 24 };

#define AUTOSAVE_FOLDER "autosave/"

/* Writes RGBA pixels as a PNG, with a mark that tells it from a player's own picture that has the save's name. False
 * when memory runs out. */
bool thumbnail_encode(const uint8_t *pixels, Writer *png);
/* Fills in where the picture of the save at `save_path` lies. False if another file has that place. */
bool thumbnail_path(const char *save_path, char path[PATH_SIZE]);

/* A campaign is one playthrough, from a new game on, and its saves share an identifier. This identifier marks a save
 * that holds only the start of a new game. */
#define CAMPAIGN_NOT_BEGUN "none"

typedef struct {
    const char *folder; /* on disk, that holds the autosaves */
    int slots, last_slot;
    const char *campaign;
} AutosaveRing;

/* These two may be called on any thread. Hold the folder's disk_lock from this one until the save is written. */

/* Chooses the slot for the next autosave: a free one, or else the oldest. If that holds another campaign's last
 * autosave, it is moved out of the ring, to a name of its own, which is put in `kept`. 0 if that fails. */
int autosave_make_room(const AutosaveRing *ring, char kept[NAME_SIZE], Error *error);
/* How many levels the campaign's newest autosave has left behind, or 0. */
int autosave_levels_done(const AutosaveRing *ring);

/* The installed mod, or the base game, whose game code wrote the save. False if none did. */
bool save_find_game(const Files *files, const char *text, char game[NAME_SIZE]);
