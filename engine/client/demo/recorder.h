/* Records the server's packets as a demo, from any moment of a game. Each goes to the file as it comes. */
#pragma once

#include "engine/client/game.h"

#include <stdio.h>

/* A zeroed one is not recording. */
typedef struct {
    bool recording;
    bool has_level; /* until it has, it is waiting for a signon to begin or to end */
    char name[NAME_SIZE];
    const Log *log;
    Writer unwritten;
    FILE *file; /* open once it has a level */
} Recorder;

/* `name` may lack its ".dem". If the game is running, the demo opens with all that is needed to join it. */
bool recorder_start(Recorder *recorder, Game *game, const char *name, int track, Error *error);
/* Call it after the packet has been applied to the game. A failure ends the recording, and leaves what was written. */
bool recorder_add(Recorder *recorder, Game *game, Bytes packet, bool began_level, Error *error);
/* Closes the file. Recording ends even if that fails. */
bool recorder_finish(Recorder *recorder, Files *files, Error *error);
void recorder_free(Recorder *recorder);
