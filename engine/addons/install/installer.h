/* Downloads one release, checks it and unpacks it. Only the download runs on the main thread. */
#pragma once

#include "engine/addons/install/plan.h"
#include "engine/addons/setup.h"
#include "engine/addons/task.h"
#include "engine/addons/transfer.h"

/* Starts zeroed, and must stay in place while it runs. */
typedef struct {
    const AddonsSetup *setup;
    const Release *release; /* NULL while it is idle */
    size_t next_url;
    bool is_resumed; /* from what an earlier try left */
    Transfer transfer;
    FILE *lock;
    Task task;
    atomic_bool cancelled;

    /* The task's own while it runs. */
    char path[PATH_SIZE];
    bool is_own_file; /* a download, and not one of the player's */
    SearchPath search;
    KnownDownload download;
    Arena arena;
    Writer messages;
    HttpStatus status;
    Error error;
} Installer;

/* `file` is the release's zip if the player has it, and has been checked; otherwise NULL. */
void installer_start(Installer *installer, const AddonsSetup *setup, const PlanStep *step, const Installed *installed,
                     const char *file);
/* Call it every frame until it has ended. After a failure nothing is installed, and what came over the line is kept
 * for the next try, unless that is at fault. */
HttpStatus installer_poll(Installer *installer, Error *error);
/* It ends, as a failure, in a later poll. */
void installer_cancel(Installer *installer);
/* Its task must not be running. */
void installer_free(Installer *installer);

/* Where an unfinished download is kept. */
void installer_part_path(const char *user_root, const Release *release, char path[PATH_SIZE]);
