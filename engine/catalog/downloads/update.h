/* Changes the files in a download's folder, keeping those that the player or the mod wrote. Private to this folder. */
#pragma once

#include "engine/base/log.h"
#include "engine/catalog/downloads/manifest.h"

typedef enum {
    UPDATE_WHOLE,             /* what the earlier version brought is taken out */
    UPDATE_WITH_FEWER_LEVELS, /* the same, but its maps and packs are set aside, not deleted */
    UPDATE_PATCH,             /* it stays, and the new files join its record */
} UpdateKind;

/* Moves the files that `record` lists from `staged` into `folder`, and counts them in `moved`. If it is cut short,
 * running it again completes it. */
bool update_folder(const char *folder, const char *staged, const Manifest *manifest, UpdateKind kind, const Log *log,
                   size_t *moved, Error *error);
/* Takes out all that the folder's download brought, and the folder itself if nothing else is in it. */
bool update_remove(const char *folder, const Log *log, Error *error);

/* One log line that names the first few of many files. Starts zeroed. */
typedef struct {
    char text[1024];
    size_t count, named;
} NameSummary;

void name_summary_add(NameSummary *name_summary, const char *name);
/* Logs nothing if there were none. */
void name_summary_log(const NameSummary *name_summary, const Log *log, const char *heading);
