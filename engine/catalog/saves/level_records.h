/* The player's best results in the levels that they have finished, for each game, map and skill. They lie in the user
 * folder itself, since a download or game code may write in a game's folder. See docs/saves.md. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/array.h"
#include "engine/base/error.h"
#include "engine/base/name_map.h"

#define LEVEL_RECORDS_FILE "records.txt"

enum { SKILLS = 4 };

typedef struct {
    int found, total;
} Tally;

/* Each of the three is the best of its kind, so they may come from different runs. */
typedef struct {
    bool finished;
    double seconds;
    Tally kills, secrets;
    bool rewound; /* in the run that set the time */
} LevelRecord;

typedef struct {
    LevelRecord skills[SKILLS];
} MapRecords;

/* One game's. A zeroed one is empty and ready. */
typedef struct {
    ARRAY(MapRecords) maps;
    NameMap places;
    Arena arena;
} LevelRecords;

/* No file means no records. On failure, such as a line that cannot be read, `records` still holds all that can be. */
bool level_records_read(LevelRecords *records, const char *user_root, const char *game, Error *error);
/* Never NULL. */
const MapRecords *level_records_find(const LevelRecords *records, const char *map);
void level_records_free(LevelRecords *records);

typedef struct {
    const char *game, *map;
    int skill;
    LevelRecord result;
} LevelRun;

/* Stores whatever the run has bettered, and gives the record as it was before. Another copy of the program may do so at
 * the same time, and every other line of the file stays as it is. */
bool level_records_add(const char *user_root, const LevelRun *run, LevelRecord *before, Error *error);
