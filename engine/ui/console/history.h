/* The lines that were typed at the console, oldest first, kept in a file between runs. Starts zeroed. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/error.h"

#define HISTORY_FILE_NAME "history.txt"
/* What follows this in a line may be a password. */
#define HISTORY_SECRET "_password"

enum { HISTORY_LIMIT = 256 };

typedef ARRAY(char *) History;

/* A line that is there already moves to the end. */
void history_add(History *history, const char *line);
/* With no such file, or a `folder` of "", there is nothing to do. */
bool history_load(History *history, const char *folder, Error *error);
/* Leaves out the lines that may hold a password. */
/* Adds a line to the file as it is now, since another copy of the program may have added some too. */
bool history_store(const char *line, const char *folder, Error *error);
void history_free(History *history);
