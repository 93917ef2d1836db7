/* Remembers each map's title, and whether it is a level, for as long as its file is unchanged. Finding those in a PK3
 * means unpacking most of the map, so maps are read in the background, a few at a time. Main thread only. */
#pragma once

#include "engine/base/jobs.h"
#include "engine/files/files.h"

typedef struct MapSummaries MapSummaries;

/* What a level is for, going by its name and its entities. */
typedef enum { LEVEL_START, LEVEL_SINGLE_PLAYER, LEVEL_DEATHMATCH, LEVEL_OTHER } LevelKind;

enum { NO_EPISODE = 100 };

typedef struct {
    bool is_read;
    bool is_level;     /* it has a player start; a guess until it is read */
    const char *title; /* as the map has it; "" until it is read */
    LevelKind kind;    /* a guess until it is read */
    int episode;       /* N, for names such as "e2m1", "lq_e2m1" and "hip2m1"; or else NO_EPISODE */
} MapSummary;

/* NULL when memory runs out. */
MapSummaries *map_summaries_create(Jobs jobs);
/* Takes NULL. */
void map_summaries_destroy(MapSummaries *summaries);

/* What is known of a map so far. One that is new or has changed is queued to be read. */
MapSummary map_summaries_ask(MapSummaries *summaries, const char *file, const FileInfo *info);
/* Takes in the maps that have been read, and starts on the next few. True if it has learned something. */
bool map_summaries_poll(MapSummaries *summaries, const Files *files);
/* Returns once all that are queued have been read. */
void map_summaries_finish(MapSummaries *summaries, const Files *files);

/* The entities of maps/NAME.bsp, or those of a maps/NAME.ent that takes their place. NULL if they cannot be read. */
const char *map_entities_read(const Files *files, const char *file, Arena *arena);
