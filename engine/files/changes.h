/* Detects game files that were added, removed or rewritten, by polling the search path on another thread.
 * Polling needs no notification API, and works through links, packs and network drives. */
#pragma once

#include "engine/base/jobs.h"
#include "engine/files/files.h"

typedef struct FileChanges FileChanges;

/* Watches the names that `wants` accepts, starting from the index that `files` has now. `wants` may be called on any
 * thread. NULL if nothing is mounted, or memory runs out. */
FileChanges *changes_create(const Files *files, bool (*wants)(const char *name), Jobs jobs);
/* Takes NULL. */
void changes_destroy(FileChanges *changes);

/* Call it often, with the time in seconds. It visits each changed file once, after two scans in a row have found no
 * further change. */
void changes_poll(FileChanges *changes, double now, void (*visit)(void *user, const char *name), void *user);
