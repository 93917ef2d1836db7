#include "engine/addons/addons.h"

#include "engine/addons/index/index_keeper.h"
#include "engine/addons/install/file_hash.h"
#include "engine/addons/install/installer.h"
#include "engine/addons/previews.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    char id[RELEASE_ID_SIZE];
    char file[PATH_SIZE]; /* the player's own copy, or "" */
} Request;

struct Addons {
    AddonsSetup setup;
    IndexKeeper keeper;
    Installed installed;
    Previews previews;
    ARRAY(Request) queue;
    Installer installer;
    bool is_abandoned; /* the installer is ending its work for a request that has left the queue */
    AddonOutcome outcome;
};

Addons *addons_create(const AddonsSetup *setup)
{
    Addons *addons = calloc(1, sizeof *addons);
    if (addons) {
        addons->setup = *setup;
        addons->keeper.setup = addons->previews.setup = &addons->setup;
    }
    return addons;
}

void addons_destroy(Addons *addons)
{
    if (!addons)
        return;
    installer_cancel(&addons->installer);
    jobs_finish(&addons->setup.jobs, true);
    installer_free(&addons->installer);
    previews_free(&addons->previews);
    index_keeper_free(&addons->keeper);
    installed_free(&addons->installed);
    array_free(&addons->queue);
    free(addons);
}

void addons_open(Addons *addons)
{
    index_keeper_open(&addons->keeper);
    installed_scan(&addons->installed, *addons->setup.user_root);
}

void addons_refresh(Addons *addons)
{
    previews_forget_failures(&addons->previews);
    index_keeper_fetch(&addons->keeper);
}

AddonsState addons_state(const Addons *addons)
{
    const IndexKeeper *keeper = &addons->keeper;
    return (AddonsState){
        &keeper->index,  index_keeper_is_busy(keeper), keeper->is_fetching,    keeper->fetch.records,
        keeper->fetched, keeper->problem.text,         *addons->setup.servers, addons->setup.http.start != NULL};
}

const Release *addons_find(const Addons *addons, const char *name)
{
    const Release *game = release_librequake();
    return text_equal_fold(name, game->id) || text_equal_fold(name, game->title)
               ? game
               : release_index_find(&addons->keeper.index, name);
}

const Release *addons_recognise(Addons *addons, const char *path)
{
    DiskInfo info;
    if (!disk_stat(path, &info) || info.is_folder)
        return NULL;
    addons_open(addons);
    if (addons->keeper.loading.is_started && !addons->installer.release) {
        jobs_finish(&addons->setup.jobs, true);
        index_keeper_update(&addons->keeper, false);
    }
    /* Hashing takes a second for each few hundred megabytes, so the size must fit first. */
    const ReleaseIndex *index = &addons->keeper.index;
    bool may_be_known = info.size < 16 << 20 || info.size == release_librequake()->bytes;
    for (size_t i = 0; i < index->releases.count && !may_be_known; i++)
        may_be_known = index->releases.items[i].bytes == info.size;
    char hash[RELEASE_ID_SIZE];
    Error unread;
    const Release *release = may_be_known && file_hash(path, NULL, hash, &unread) ? addons_find(addons, hash) : NULL;
    return release && release->has_hash && text_equal(release->id, hash) ? release : NULL;
}

const char *addons_folder(const Addons *addons, const Release *release)
{
    return installed_folder(&addons->installed, release);
}

bool addons_plan(const Addons *addons, const Release *release, Plan *plan, Error *error)
{
    return plan_make(&addons->keeper.index, &addons->installed, files_search_path(addons->setup.files), release, plan,
                     error);
}

const char *addons_picture(Addons *addons, const Release *release)
{
    return previews_find(&addons->previews, release);
}

static size_t place_in_queue(const Addons *addons, const Release *release)
{
    size_t place = 0;
    while (place < addons->queue.count && !text_equal(addons->queue.items[place].id, release->id))
        place++;
    return place;
}

bool addons_is_queued(const Addons *addons, const Release *release)
{
    return place_in_queue(addons, release) < addons->queue.count;
}

size_t addons_count_missing(const Addons *addons, const Plan *plan, uint64_t *bytes)
{
    size_t count = 0;
    *bytes = 0;
    for (const PlanStep *step = plan->steps; step < plan->steps + plan->count; step++) {
        const bool is_missing = !addons_folder(addons, step->release);
        count += is_missing;
        *bytes += is_missing ? step->release->bytes : 0;
    }
    return count;
}

/* A release whose mod was uninstalled goes on the version that has taken its place. */
static bool mend_bases(Addons *addons, const Plan *plan, Error *error)
{
    for (const PlanStep *step = plan->steps; step < plan->steps + plan->count; step++) {
        const InstalledRelease *own = installed_find(&addons->installed, step->release);
        if (own && *step->bases && !text_equal_fold(own->bases, step->bases) &&
            !installed_set_bases(*addons->setup.user_root, own->folder, step->bases, error))
            return false;
    }
    return true;
}

bool addons_request(Addons *addons, const Release *release, const char *file, Error *error)
{
    Plan plan;
    Request request;
    if (!*addons->setup.user_root)
        return error_set(error, ERROR_MISSING, "there is no user folder to install %s in", release->title);
    installed_scan(&addons->installed, *addons->setup.user_root);
    text_copy(request.id, sizeof request.id, release->id);
    text_copy(request.file, sizeof request.file, file ? file : "");
    const SearchPath *search = files_search_path(addons->setup.files);
    if (!release->is_base_game && (!search->game_count || text_equal(search->games[0], "sample")))
        return error_set(error, ERROR_MISSING, "%s needs a game to go on: locate Quake, or get LibreQuake",
                         release->title);
    if (!addons_plan(addons, release, &plan, error))
        return false;
    if (!addons_count_missing(addons, &plan, &(uint64_t){0}))
        return mend_bases(addons, &plan, error);
    return addons_is_queued(addons, release) || array_push(&addons->queue, request) || error_out_of_memory(error);
}

void addons_cancel(Addons *addons, const Release *release)
{
    if (!release)
        index_keeper_cancel(&addons->keeper);
    const size_t place = release ? place_in_queue(addons, release) : 0;
    if (place == addons->queue.count)
        return;
    array_remove(&addons->queue, place, release ? 1 : addons->queue.count);
    if (place == 0 && addons->installer.release) {
        installer_cancel(&addons->installer);
        addons->is_abandoned = true;
    }
}

uint64_t addons_kept_bytes(const Addons *addons, const Release *release)
{
    char path[PATH_SIZE];
    DiskInfo part;
    const Release *under_way = addons->is_abandoned ? NULL : addons->installer.release;
    if (!*addons->setup.user_root || (under_way && text_equal(under_way->id, release->id)))
        return 0;
    installer_part_path(*addons->setup.user_root, release, path);
    return disk_stat(path, &part) ? part.size : 0;
}

void addons_discard(Addons *addons, const Release *release)
{
    char path[PATH_SIZE];
    Error error;
    if (!addons_kept_bytes(addons, release))
        return;
    installer_part_path(*addons->setup.user_root, release, path);
    if (!disk_remove(path, &error))
        log_error(&addons->setup.log, "%s", error.text);
}

static void end_request(Addons *addons, const Error *error)
{
    text_copy(addons->outcome.id, RELEASE_ID_SIZE, addons->queue.items[0].id);
    addons->outcome.error = *error;
    array_remove(&addons->queue, 0, 1);
    if (error->kind != ERROR_NONE)
        log_error(&addons->setup.log, "%s", error->text);
}

/* The plan is made again for each step, so it always starts from what is on disk. */
static void take_next_step(Addons *addons)
{
    const Request *request = &addons->queue.items[0];
    const Release *release = addons_find(addons, request->id);
    Plan plan;
    Error error;
    installed_scan(&addons->installed, *addons->setup.user_root);
    if (release ? !addons_plan(addons, release, &plan, &error)
                : !error_set(&error, ERROR_MISSING, "%s is no longer in the catalogue", request->id)) {
        end_request(addons, &error);
        return;
    }
    for (const PlanStep *step = plan.steps; step < plan.steps + plan.count; step++) {
        const char *file = step->release == release && *request->file ? request->file : NULL;
        if (addons_folder(addons, step->release))
            continue;
        if (!file)
            log_info(&addons->setup.log, "Downloading %s", step->release->file_name);
        installer_start(&addons->installer, &addons->setup, step, &addons->installed, file);
        return;
    }
    end_request(addons, mend_bases(addons, &plan, &error) ? &(Error){ERROR_NONE} : &error);
}

static bool advance_installer(Addons *addons)
{
    const Release *release = addons->installer.release;
    Error error;
    const HttpStatus status = installer_poll(&addons->installer, &error);
    if (status == HTTP_RUNNING)
        return false;
    installed_scan(&addons->installed, *addons->setup.user_root);
    const char *folder = addons_folder(addons, release);
    if (status == HTTP_DONE && !folder)
        error_write(&error, ERROR_SYSTEM, "%s was unpacked, but its folder cannot be read", release->file_name);
    if (folder)
        log_info(&addons->setup.log, "Installed %s in %s", release->title, folder);
    else if (!addons->is_abandoned)
        end_request(addons, &error);
    addons->is_abandoned = false;
    return true;
}

bool addons_update(Addons *addons)
{
    addons->outcome.id[0] = '\0';
    previews_update(&addons->previews);
    const bool index_changed = index_keeper_update(&addons->keeper, addons->installer.release != NULL);
    if (addons->installer.release)
        return advance_installer(addons) || index_changed;
    if (!addons->queue.count)
        return index_changed;
    take_next_step(addons);
    return true;
}

const AddonOutcome *addons_outcome(const Addons *addons)
{
    return &addons->outcome;
}

AddonProgress addons_progress(const Addons *addons, const Release *release)
{
    const Installer *installer = &addons->installer;
    const size_t place = release ? place_in_queue(addons, release) : 0;
    if (place == addons->queue.count)
        return (AddonProgress){ADDON_IDLE};
    if (place > 0 || !installer->release || addons->is_abandoned)
        return (AddonProgress){ADDON_WAITING};
    return (AddonProgress){installer->transfer.request ? ADDON_DOWNLOADING : ADDON_UNPACKING, installer->release,
                           installer->transfer.size, installer->release->bytes};
}

void addons_describe_progress(AddonProgress progress, char *text, size_t size)
{
    char total[32];
    /* A record's size may be missing or out of date. */
    const bool has_total = progress.total && progress.bytes <= progress.total;
    text_format_bytes(total, sizeof total, has_total ? progress.total : progress.bytes);
    if (progress.phase == ADDON_DOWNLOADING && has_total)
        text_format(text, size, "%" PRIu64 "%% of %s", 100 * progress.bytes / progress.total, total);
    else if (progress.phase == ADDON_DOWNLOADING)
        text_format(text, size, "%s so far", total);
    else
        text_copy(text, size,
                  progress.phase == ADDON_UNPACKING ? "unpacking"
                  : progress.phase == ADDON_WAITING ? "waiting"
                                                    : "");
}
