/* The add-on library: the catalogues of releases, and a queue that installs them with what they need.
 * Nothing is contacted but by addons_refresh, addons_request and addons_picture. */
#pragma once

#include "engine/addons/install/plan.h"
#include "engine/addons/setup.h"
#include "engine/catalog/downloads/manifest.h"

typedef struct Addons Addons;

/* It reads nothing yet. NULL when memory runs out. */
Addons *addons_create(const AddonsSetup *setup);
/* Stops what is under way, so that it can be resumed. Takes NULL. */
void addons_destroy(Addons *addons);

/* Starts to read the cached catalogues if they have not been read, and looks at what is installed. */
void addons_open(Addons *addons);
/* Fetches the catalogues again, in the background. */
void addons_refresh(Addons *addons);
/* Call it every frame. If it returns true, lists must be built again before the next call. */
bool addons_update(Addons *addons);

typedef struct {
    const ReleaseIndex *index;
    bool is_busy, is_fetching; /* reading or fetching the catalogues */
    size_t records_fetched;
    int64_t fetched;     /* seconds since 1970; 0 if there is no catalogue yet */
    const char *problem; /* with the last fetch, or "" */
    const char *servers; /* the text of `addon_server` */
    bool can_download;
} AddonsState;

AddonsState addons_state(const Addons *addons);
/* By id or by the file's name; LibreQuake too. NULL if there is none. */
const Release *addons_find(const Addons *addons, const char *name);
/* The release that a file on disk is, by its hash, or NULL. It waits for the cached catalogues to be read, so lists
 * must be built again after it. */
const Release *addons_recognise(Addons *addons, const char *path);
/* The folder in the user folder, or NULL if it is not installed. */
const char *addons_folder(const Addons *addons, const Release *release);
bool addons_plan(const Addons *addons, const Release *release, Plan *plan, Error *error);
/* Its picture's path on disk, or NULL while there is none. Ask in each frame that would show it. */
const char *addons_picture(Addons *addons, const Release *release);

/* Queues a release and what it needs, unless all of that is installed. `file` is its zip, if addons_recognise knew
 * one, or else NULL. */
bool addons_request(Addons *addons, const Release *release, const char *file, Error *error);
/* Whether a request is waiting or under way. */
bool addons_is_queued(const Addons *addons, const Release *release);
/* What a plan still has to fetch. `*bytes` gets its size. */
size_t addons_count_missing(const Addons *addons, const Plan *plan, uint64_t *bytes);
/* Takes it out of the queue, or with NULL stops all, the catalogues' fetch too. What has come of a release is kept,
 * and the next request goes on from there. */
void addons_cancel(Addons *addons, const Release *release);
/* The size of a download that was stopped, and a way to delete it. One that is under way counts as none. */
uint64_t addons_kept_bytes(const Addons *addons, const Release *release);
void addons_discard(Addons *addons, const Release *release);

typedef enum { ADDON_IDLE, ADDON_WAITING, ADDON_DOWNLOADING, ADDON_UNPACKING } AddonPhase;

typedef struct {
    AddonPhase phase;
    const Release *step;   /* what is being fetched or unpacked for it */
    uint64_t bytes, total; /* of that step */
} AddonProgress;

/* With NULL, that of the first in the queue. */
AddonProgress addons_progress(const Addons *addons, const Release *release);
/* A few words on it, such as "40% of 73 MB". */
void addons_describe_progress(AddonProgress progress, char *text, size_t size);

typedef struct {
    char id[RELEASE_ID_SIZE]; /* "" if no request ended */
    Error error;              /* ERROR_NONE if it is installed */
} AddonOutcome;

/* How a request ended in the last update. That has been logged too. */
const AddonOutcome *addons_outcome(const Addons *addons);
