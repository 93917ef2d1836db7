/* Imports a file that the player dropped on the window or named on the command line: a mod or maps in a zip,
 * a PAK, a PK3 or a folder, a BSP, a demo or a save. It is copied into the user root, unless the game already has it.
 */
#pragma once

#include "engine/files/files.h"

typedef enum { IMPORT_MOD, IMPORT_MAP, IMPORT_DEMO, IMPORT_SAVE } ImportKind;

typedef struct {
    ImportKind kind;
    char game[NAME_SIZE]; /* the game folder to switch to first, or "" to stay */
    char name[NAME_SIZE]; /* what `map`, `playdemo` or `load` takes; "" for a mod */
    size_t files_written;
} Import;

/* Names in the result are safe inside quotes on a console line. Refresh or mount `files` afterwards. */
bool import_file(const Files *files, const char *path, const Log *log, Import *import, Error *error);
/* Copies a BSP, with what lies beside it, into the last game folder of `files`, wherever it lies now. */
bool import_map_here(const Files *files, const char *path, Import *import, Error *error);
/* Deletes what a download brought to `game`, but for files that have changed since. `game` must not be mounted. */
bool import_remove(const Files *files, const char *game, const Log *log, Error *error);
/* Deletes what an install that was killed has left. */
void import_remove_abandoned(const Files *files);
