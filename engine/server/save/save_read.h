/* A save that is being loaded. Private to the files that load one. */
#pragma once

#include "engine/console/command.h"
#include "engine/files/files.h"
#include "engine/formats/entity_text.h"
#include "engine/server/progdefs.h"
#include "engine/server/save/save_format.h"

typedef struct Level Level;

typedef struct {
    Arena arena;
    const char *text;
    const char *at;     /* after the header, the blocks */
    const char *extras; /* the lines of the last comment */

    float parms[SPAWN_PARAMETERS];
    double skill, time;
    const char *map;
    const char *styles[SAVE_HEADER_STYLES];

    int entities;
    uint32_t filled; /* a bit for each of the first entities that has fields */
    int max_clients;
    float coop, teamplay;
    bool is_private; /* it is to go on as a private game: see server_set_local_players */
} Save;

/* Reads the header of `text`, and finds what faults it can before any game code runs. */
bool save_read(Save *save, const Files *files, Error *error);
EntityText save_open_blocks(const Save *save);

/* Steps through the extras: `for (Extras extras = {save->extras}; save_next_extra(&extras);)`. */
typedef struct {
    const char *at;
    Args args;
    char line[COMMAND_LINE_SIZE], storage[2 * COMMAND_LINE_SIZE];
} Extras;

bool save_next_extra(Extras *extras);
bool save_has_extra(const Save *save, const char *key);

/* For a level with more slots than the save had. The entities after the players' have been moved up to make room, and
 * this changes the fields and globals that refer to them. False when memory runs out. */
bool save_renumber_entities(const Save *save, Level *level);
/* For LOAD_IN_PLACE: copies the globals that are not saved, such as a mod's count of its players. */
void save_carry_globals(const Save *save, const Level *old, Level *level);

/* These refuse a save that was made with other game code, or on another map of the same name. */
bool save_fits_game_code(const Save *save, const Level *level, Error *error);
bool save_fits_map(const Save *save, const Level *level, Error *error);
/* The same for a save that does not say what its map was like, once its entities are in the level. */
bool save_fits_player(const Save *save, const Level *level, Error *error);
