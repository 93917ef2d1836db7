#include "engine/client/demo/recorder.h"

#include "engine/base/text.h"
#include "engine/client/demo/demo_blocks.h"
#include "engine/files/disk.h"
#include "engine/net/demo.h"

#include <errno.h>

static void join_if_running(Recorder *recorder, Game *game)
{
    recorder->has_level = game_is_running(game);
    DemoScratch scratch = {0};
    if (recorder->has_level)
        demo_blocks_write_opening(&recorder->unwritten, game, &scratch);
    demo_scratch_free(&scratch);
    if (recorder->has_level)
        CLIENT_TELL(game, begin_recording);
}

static bool create_file(Recorder *recorder, Files *files, Error *error)
{
    char path[PATH_SIZE], folder[PATH_SIZE];
    if (!files_write_path(files, recorder->name, path, error))
        return false;
    if (!files_put_aside(files, recorder->name, recorder->log, error))
        return false;
    path_folder(folder, sizeof folder, path);
    recorder->file = disk_make_folders(folder, error) ? disk_open(path, "wb", error) : NULL;
    files_notice(files, recorder->name);
    return recorder->file != NULL;
}

static bool write_failed(const Recorder *recorder, Error *error)
{
    return error_set(error, ERROR_SYSTEM, "%s: cannot write: %s", recorder->name, strerror(errno));
}

/* Flushing keeps the recording if the program crashes. */
static bool write_out(Recorder *recorder, Files *files, Error *error)
{
    Writer *unwritten = &recorder->unwritten;
    if (unwritten->failed)
        return error_set(error, ERROR_MEMORY, "%s: out of memory", recorder->name);
    if (!recorder->file && !create_file(recorder, files, error))
        return false;
    if (fwrite(unwritten->data, 1, unwritten->size, recorder->file) != unwritten->size || fflush(recorder->file) != 0)
        return write_failed(recorder, error);
    writer_clear(unwritten);
    return true;
}

static bool keep_up(Recorder *recorder, Files *files, Error *error)
{
    if (!recorder->has_level || write_out(recorder, files, error))
        return true;
    recorder_free(recorder);
    files_notice(files, recorder->name);
    return false;
}

bool recorder_start(Recorder *recorder, Game *game, const char *name, int track, Error *error)
{
    char path[PATH_SIZE];
    if (!demo_file_name(recorder->name, sizeof recorder->name, name, error) ||
        !files_write_path(game->services->files, recorder->name, path, error))
        return false;
    recorder->recording = true;
    recorder->log = &game->services->log;
    demo_write_header(&recorder->unwritten, track);
    join_if_running(recorder, game);
    return keep_up(recorder, game->services->files, error);
}

bool recorder_add(Recorder *recorder, Game *game, Bytes packet, bool began_level, Error *error)
{
    if (!recorder->recording)
        return true;
    recorder->has_level |= began_level;
    if (recorder->has_level)
        demo_blocks_write_packet(&recorder->unwritten, game, packet);
    else
        join_if_running(recorder, game);
    return keep_up(recorder, game->services->files, error);
}

bool recorder_finish(Recorder *recorder, Files *files, Error *error)
{
    demo_blocks_write_ending(&recorder->unwritten);
    const bool written =
        write_out(recorder, files, error) && (disk_sync(recorder->file) || write_failed(recorder, error));
    recorder_free(recorder);
    files_notice(files, recorder->name);
    return written;
}

void recorder_free(Recorder *recorder)
{
    if (recorder->file)
        fclose(recorder->file);
    recorder->file = NULL;
    writer_free(&recorder->unwritten);
    recorder->recording = recorder->has_level = false;
}
