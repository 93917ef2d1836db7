/* Notices when the player finishes a level of their own game, and stores the result. */
#pragma once

#include "engine/catalog/saves/level_records.h"
#include "engine/files/files.h"
#include "engine/host/session.h"

/* The level as it stands, kept for a change of level that may yet fail. */
typedef struct {
    char map[NAME_SIZE];
    ServerScore score;
    double seconds;
} LevelResult;

LevelResult record_keeper_look(const Session *session);
/* Stores a finished level's result if it counts, and tells the player of a better time or of a cheat. */
void record_keeper_store(const Session *session, const Files *files, const LevelResult *result);
