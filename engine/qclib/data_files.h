/* The text files of game code (FRIK_FILE): 110 fopen, 111 fclose, 112 fgets, 113 fputs.
 * All lie below the game folder's data/. One that is open is held in memory, and is written when it is closed. */
#pragma once

#include "engine/qc/qc.h"

typedef struct Files Files;
typedef struct DataFiles DataFiles;

/* Binds the builtins. NULL when memory runs out. */
DataFiles *data_files_create(Qc *qc, Files *files, Log log);
/* Closes the open files; after a fault, none of them is written. Call it before qc_destroy. `data` may be NULL. */
void data_files_destroy(DataFiles *data);
