#include "engine/host/saves/save_job.h"

#include "engine/base/array.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"

#include <stdlib.h>

/* A picture is only a comfort, so its faults pass in silence; but none is better than that of an older save. */
static void write_files(SaveJob *job, Bytes text)
{
    char picture_path[PATH_SIZE];
    const bool may_have_picture = thumbnail_path(job->path, picture_path);
    job->written = disk_write(job->path, text, &job->error);
    if (!job->written || !may_have_picture)
        return;
    Writer picture = {0};
    Error ignored;
    if (!job->pixels || !thumbnail_encode(job->pixels, &picture) ||
        !disk_write_copy(picture_path, writer_bytes(&picture), &ignored))
        disk_remove(picture_path, &ignored);
    writer_free(&picture);
}

static void write_autosave(SaveJob *job, Bytes text)
{
    char folder[PATH_SIZE], leaf[32];
    text_copy(folder, sizeof folder, job->path);
    AutosaveRing ring = job->ring;
    ring.folder = folder;
    ring.campaign = job->campaign;
    FILE *lock = disk_lock(folder);
    job->ring.last_slot = autosave_make_room(&ring, job->kept, &job->error);
    if (job->ring.last_slot) {
        text_format(leaf, sizeof leaf, "auto%d.sav", job->ring.last_slot);
        const size_t folder_length = (size_t)(path_leaf(job->file) - job->file);
        text_copy(job->file + folder_length, sizeof job->file - folder_length, leaf);
        disk_resolve(job->path, folder, leaf);
        write_files(job, text);
    }
    disk_unlock(lock);
}

void save_job_run(void *context, size_t index)
{
    SaveJob *job = context;
    Writer text = {0};
    if (save_draft_write(&job->draft, &text, &job->error))
        (job->ring.slots ? write_autosave : write_files)(job, writer_bytes(&text));
    job->noted = job->written && last_game_store_note(&job->note, job->file, &job->error);
    writer_free(&text);
}

static void notice_save(Files *files, const char *file)
{
    char picture[NAME_SIZE];
    files_notice(files, file);
    if (path_with_extension(picture, sizeof picture, file, ".png"))
        files_notice(files, picture);
}

void save_job_finish(SaveJob *job, Files *files, const Server *server)
{
    Error ignored;
    notice_save(files, job->file);
    /* One file has moved, and an older one of its campaign may have gone. */
    if (*job->kept)
        files_update(files, &ignored);
    save_draft_free(&job->draft, server);
    free(job->pixels);
}
