/* Reads another engine's configs into a bare console, without running them. Private to this folder. */
#pragma once

#include "engine/console/state.h"

/* Names for a report, of which only the first few are kept. Starts zeroed. */
typedef struct {
    char text[256];
    size_t listed, count;
} NameList;

/* A name that is listed already is not counted again. */
void name_list_add(NameList *list, const char *name);

typedef struct {
    const Console *ours;
    Console *theirs;   /* gets the binds and the aliases, and each cvar's last value as its text */
    NameList not_read; /* lines that are none of those */
    size_t files, bytes;
} ForeignConfig;

/* Follows `exec` to files in the same folder. */
bool foreign_config_read(ForeignConfig *config, const char *path, Error *error);
