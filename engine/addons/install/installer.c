#include "engine/addons/install/installer.h"

#include "engine/addons/install/file_hash.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"

#include <string.h>

/* A record's size may be out of date, and the hash decides. This only stops a reply that never ends. */
static const uint64_t spare_bytes = (uint64_t)256 << 20;

void installer_part_path(const char *user_root, const Release *release, char path[PATH_SIZE])
{
    text_format(path, PATH_SIZE, "%s/" ADDON_CACHE "/%s.part", user_root, release->id);
}

/* The main thread logs these once the task has ended. */
static void keep_message(void *user, LogLevel level, const char *text)
{
    writer_format(user, "%s", text);
}

static bool check_hash(Installer *installer)
{
    const Release *release = installer->release;
    char hash[RELEASE_ID_SIZE];
    return !release->has_hash || !installer->is_own_file ||
           (file_hash(installer->path, &installer->cancelled, hash, &installer->error) &&
            (text_equal(hash, release->id) ||
             error_set(&installer->error, ERROR_MISMATCH,
                       "%s is not the file that the catalogue describes (its SHA-256 differs), so it was deleted",
                       release->file_name)));
}

static void check_and_unpack(void *context)
{
    Installer *installer = context;
    char game[NAME_SIZE];
    const Log log = {keep_message, &installer->messages};
    const bool done =
        check_hash(installer) && known_download_install(&installer->search, installer->path, &installer->download, &log,
                                                        game, &installer->error);
    /* After a full disk, the whole download is still good. */
    Error ignored;
    if (installer->is_own_file && (done || installer->error.kind != ERROR_SYSTEM))
        disk_remove(installer->path, &ignored);
    installer->status = done ? HTTP_DONE : HTTP_FAILED;
}

static void run_out_of_memory(Installer *installer)
{
    installer->status = HTTP_FAILED;
    error_write(&installer->error, ERROR_MEMORY, "out of memory");
}

static const char *keep(Installer *installer, const char *text)
{
    const char *copy = arena_copy_text(&installer->arena, text);
    if (!copy)
        run_out_of_memory(installer);
    return copy ? copy : "";
}

/* The game may change while the task runs. */
static void copy_search_path(Installer *installer)
{
    enum { MOST_ROOTS = 8 };
    const SearchPath *now = files_search_path(installer->setup->files);
    const char **names = ARENA_NEW(&installer->arena, const char *, MOST_ROOTS + 1);
    installer->search = (SearchPath){.user_root = keep(installer, *installer->setup->user_root)};
    if (!names) {
        run_out_of_memory(installer);
        return;
    }
    names[0] = keep(installer, now->game_count ? now->games[0] : "id1");
    installer->search.games = names;
    installer->search.game_count = 1;
    installer->search.roots = names + 1;
    for (size_t i = 0; i < now->root_count && i < MOST_ROOTS; i++)
        names[1 + installer->search.root_count++] = keep(installer, now->roots[i]);
}

/* A mod has the name that everyone knows it by, and a second version of it has its number too. Maps for another game
 * are named after their zip. */
static void name_folders(Installer *installer, const PlanStep *step, const InstalledRelease *before)
{
    const Release *release = step->release;
    const bool has_own_name = *release->game && !step->borrows_game;
    char second[NAME_SIZE], former[NAME_SIZE];
    if (has_own_name && *release->version)
        text_format(second, sizeof second, "%s_%s", release->game, release->version);
    else
        path_with_extension(second, sizeof second, release->file_name, "");
    text_format(former, sizeof former, "%.*s", before ? (int)strcspn(before->folder, "/") : 0,
                before ? before->folder : "");
    installer->download.folders[0] = keep(installer, before ? former : has_own_name ? release->game : second);
    installer->download.folders[1] = keep(installer, second);
}

/* The first address's error is the one that is kept, since the rest are only stand-ins for it. */
static void try_next_url(Installer *installer)
{
    const Release *release = installer->release;
    while (installer->next_url < release->urls.count) {
        Error later, *error = installer->next_url ? &later : &installer->error;
        if (transfer_start(&installer->transfer, &installer->setup->http, release->urls.items[installer->next_url++],
                           installer->path, release->bytes + spare_bytes, error))
            return;
    }
    installer->status = HTTP_FAILED;
    error_prepend(&installer->error, "%s", release->file_name);
}

static bool lock_cache(Installer *installer)
{
    char folder[PATH_SIZE];
    path_folder(folder, sizeof folder, installer->path);
    if (!disk_make_folders(folder, &installer->error))
        return false;
    installer->lock = disk_try_lock(folder);
    return installer->lock || error_set(&installer->error, ERROR_SYSTEM,
                                        "another copy of Sconce is downloading, or %s cannot be written to", folder);
}

void installer_start(Installer *installer, const AddonsSetup *setup, const PlanStep *step, const Installed *installed,
                     const char *file)
{
    const Release *release = step->release;
    installer->setup = setup;
    installer->release = release;
    installer->next_url = 0;
    installer->status = HTTP_RUNNING;
    installer->is_own_file = !file;
    atomic_store(&installer->cancelled, false);
    installer->download = (KnownDownload){release->id,
                                          release->file_name,
                                          release->title,
                                          release->rules,
                                          release->rule_count,
                                          release->game,
                                          .bases = keep(installer, step->bases),
                                          .is_base_game = release->is_base_game,
                                          .cancelled = &installer->cancelled};
    copy_search_path(installer);
    name_folders(installer, step, installed_find(installed, release));
    if (file)
        text_copy(installer->path, sizeof installer->path, file);
    else
        installer_part_path(*setup->user_root, release, installer->path);

    DiskInfo part = {0};
    installer->is_resumed = !file && disk_stat(installer->path, &part) && part.size;
    if (installer->status == HTTP_FAILED || (!file && !lock_cache(installer)))
        installer->status = HTTP_FAILED;
    else if (file || (installer->is_resumed && part.size == release->bytes))
        task_start(&installer->task, &setup->jobs, check_and_unpack, installer);
    else
        try_next_url(installer);
}

static void advance_transfer(Installer *installer)
{
    Error error, ignored;
    const HttpStatus status = transfer_poll(&installer->transfer, &error);
    const bool is_refused = installer->transfer.is_refused;
    if (status == HTTP_DONE && !installer->transfer.size) {
        error_write(&installer->error, ERROR_FORMAT, "the server sent an empty file");
        try_next_url(installer);
    } else if (status == HTTP_DONE) {
        task_start(&installer->task, &installer->setup->jobs, check_and_unpack, installer);
    } else if (status == HTTP_FAILED) {
        installer->error = is_refused || installer->next_url == 1 ? error : installer->error;
        if (is_refused) {
            disk_remove(installer->path, &ignored);
            installer->next_url = installer->release->urls.count;
        }
        try_next_url(installer);
    }
}

/* What an earlier try left may be damaged, or of a file that has changed since. It has been deleted by now. */
static void begin_again_if_spoilt(Installer *installer)
{
    const ErrorKind spoilt = installer->release->has_hash ? ERROR_MISMATCH : ERROR_FORMAT;
    if (installer->status != HTTP_FAILED || installer->error.kind != spoilt || !installer->is_resumed ||
        atomic_load(&installer->cancelled))
        return;
    installer->is_resumed = false;
    installer->next_url = 0;
    installer->status = HTTP_RUNNING;
    try_next_url(installer);
}

HttpStatus installer_poll(Installer *installer, Error *error)
{
    if (installer->transfer.request)
        advance_transfer(installer);
    if (task_collect(&installer->task))
        begin_again_if_spoilt(installer);
    if (installer->task.is_started || installer->status == HTTP_RUNNING)
        return HTTP_RUNNING;
    if (installer->messages.size)
        log_text(&installer->setup->log, writer_as_text(&installer->messages));
    *error = installer->error;
    installer_free(installer);
    return installer->status;
}

void installer_cancel(Installer *installer)
{
    atomic_store(&installer->cancelled, true);
    if (installer->transfer.request) {
        transfer_stop(&installer->transfer);
        installer->status = HTTP_FAILED;
    }
}

void installer_free(Installer *installer)
{
    transfer_stop(&installer->transfer);
    disk_unlock(installer->lock);
    arena_free(&installer->arena);
    writer_free(&installer->messages);
    installer->lock = NULL;
    installer->release = NULL;
}
