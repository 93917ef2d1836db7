/* Pipes the frames and the sound to ffmpeg as one AVI, in which their counts keep them in step. */
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/host/film/outputs.h"

#define COLOURS "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv"

enum { FAREWELL_POLLS = 400 };

static bool explain_failure(FilmOutput *output, Error *error)
{
    const Processes *processes = &output->processes;
    for (int i = 0; i < FAREWELL_POLLS && processes->finish(processes->user, output->ffmpeg) == PROCESS_RUNNING; i++)
        continue;
    char line[256] = "";
    FILE *log = disk_open(output->log_path, "rb", error);
    if (log && !fgets(line, sizeof line, log))
        line[0] = '\0';
    if (log)
        fclose(log);
    line[strcspn(line, "\r\n")] = '\0';
    /* A line may begin "[mp4 @ 0x55d0] ", which names a part of ffmpeg. */
    const char *cause = *line == '[' && strstr(line, "] ") ? strstr(line, "] ") + 2 : line;
    if (strstr(cause, "output format for"))
        return error_set(error, ERROR_UNSUPPORTED, "%s: ffmpeg knows no format \"%s\"; use .mp4, .mkv, .mov or .webm",
                         output->result, path_extension(output->result));
    return error_set(error, ERROR_SYSTEM, "%s: ffmpeg failed: %s", output->result,
                     *cause ? cause : "it gave no reason");
}

static bool send(FilmOutput *output, Bytes bytes, Error *error)
{
    return output->processes.write(output->processes.user, output->ffmpeg, bytes) || explain_failure(output, error);
}

static bool send_buffer(FilmOutput *output, Error *error)
{
    const bool sent =
        output->bytes.failed ? error_out_of_memory(error) : send(output, writer_bytes(&output->bytes), error);
    writer_clear(&output->bytes);
    return sent;
}

bool ffmpeg_output_open(FilmOutput *output, Error *error)
{
    const char *path = output->spec.path;
    char target[PATH_SIZE + 8], quality[16];
    /* ffmpeg chooses the format by the extension, and "file:" keeps it from reading the name as anything else. */
    if (!text_format(output->log_path, PATH_SIZE, "%s" DISK_UNFINISHED ".log", path) ||
        !text_format(target, PATH_SIZE, "file:%s" DISK_UNFINISHED "%s", path, path_extension(path)))
        return error_set(error, ERROR_LIMIT, "%s: the path is too long", path);
    if (!output->processes.start)
        return error_set(error, ERROR_MISSING, "no program can be started");
    text_format(quality, sizeof quality, "%d", output->spec.quality);
    /* An ffmpeg without x264 falls back to MPEG-4, which knows -q:v and not -crf. */
    /* clang-format off */
    const char *const words[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-y", "-f", "avi", COLOURS, "-i", "pipe:0",
        "-crf", quality, "-q:v", "2", "-preset", "veryfast", "-b:a", "192k", COLOURS, target, NULL};
    /* clang-format on */
    output->ffmpeg = output->processes.start(output->processes.user, words, output->log_path, error);
    if (!output->ffmpeg) {
        Error ignored;
        disk_remove(output->log_path, &ignored);
        /* The log lies beside the film, and the film's is the name that the player knows. */
        const Error cause = *error;
        if (text_starts(cause.text, output->log_path))
            error_write(error, cause.kind, "%s%s", path, cause.text + strlen(output->log_path));
        return false;
    }
    text_copy(output->result, PATH_SIZE, path);
    text_copy(output->unfinished, PATH_SIZE, target + strlen("file:"));
    avi_write_header(&output->bytes, &output->spec.format);
    return true;
}

static bool send_oldest_frame(FilmOutput *output, Error *error)
{
    const Bytes frame = {output->renderer->take_film_frame(output->renderer), avi_frame_bytes(&output->spec.format)};
    output->waiting--;
    if (!frame.data)
        return error_set(error, ERROR_SYSTEM, "the graphics driver lost a frame");
    avi_begin_frame(&output->bytes, &output->spec.format);
    return send_buffer(output, error) && send(output, frame, error);
}

bool ffmpeg_output_add(FilmOutput *output, const float *left_right, size_t pairs, Error *error)
{
    output->renderer->queue_film_frame(output->renderer);
    if (pairs)
        avi_write_sound(&output->bytes, left_right, pairs);
    return output->waiting < FILM_QUEUE_FRAMES || send_oldest_frame(output, error);
}

ProcessStatus ffmpeg_output_finish(FilmOutput *output, Error *error)
{
    while (output->waiting)
        if (!send_oldest_frame(output, error))
            return PROCESS_FAILED;
    const ProcessStatus status = output->processes.finish(output->processes.user, output->ffmpeg);
    if (status == PROCESS_FAILED)
        explain_failure(output, error);
    return status;
}

void ffmpeg_output_free(FilmOutput *output)
{
    Error ignored;
    output->processes.release(output->processes.user, output->ffmpeg);
    disk_remove(output->log_path, &ignored);
    if (*output->unfinished)
        disk_remove(output->unfinished, &ignored);
}
