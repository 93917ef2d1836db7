/* Writes one save and its picture in the background. */
#pragma once

#include "engine/catalog/saves/last_game.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/server/save/save.h"

/* Belongs to the job from save_job_run until it has finished. */
typedef struct {
    char file[NAME_SIZE], path[PATH_SIZE]; /* an autosave gets its name in the job, and has its folder here till then */
    AutosaveRing ring;                     /* no slots unless it is an autosave */
    char campaign[CAMPAIGN_SIZE];
    LastGameNote note;
    SaveDraft draft;
    uint8_t *pixels; /* on the heap; NULL if there is no picture */

    bool written, noted;
    char kept[NAME_SIZE]; /* an older autosave's new name, or "" */
    Error error;
} SaveJob;

/* A JobFunction. */
void save_job_run(void *context, size_t index);
/* Afterwards, on the main thread: tells the index what has changed, and frees the job's memory. */
void save_job_finish(SaveJob *job, Files *files, const Server *server);
