/* The releases' pictures. Each is fetched when the player stops on its release, and kept small in the cache. */
#pragma once

#include "engine/addons/index/release.h"
#include "engine/addons/index/server.h"
#include "engine/addons/setup.h"
#include "engine/addons/task.h"
#include "engine/addons/transfer.h"
#include "engine/base/name_map.h"

/* Starts zeroed but for `setup`. */
typedef struct {
    const AddonsSetup *setup;
    char wanted_url[URL_SIZE], wanted_path[PATH_SIZE];
    bool is_wanted, is_there; /* in this frame; on disk */
    int frames_wanted;
    NameMap tried; /* the paths */
    Arena arena;
    Transfer transfer;
    Task task;
    char coming_path[PATH_SIZE];
} Previews;

/* The picture's path on disk, or NULL while there is none. Ask in each frame that would show it. */
const char *previews_find(Previews *previews, const Release *release);
void previews_update(Previews *previews);
/* Lets those that failed be tried again. */
void previews_forget_failures(Previews *previews);
/* Its task must not be running. */
void previews_free(Previews *previews);
