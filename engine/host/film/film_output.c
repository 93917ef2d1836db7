#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/host/film/outputs.h"

bool film_output_avoid_namesakes(char path[PATH_SIZE], bool has_extension, Error *error)
{
    char given[PATH_SIZE], unfinished[PATH_SIZE];
    text_copy(given, sizeof given, path);
    const char *extension = has_extension ? path_extension(given) : given + strlen(given);
    for (int number = 2; text_format(unfinished, sizeof unfinished, "%s" DISK_UNFINISHED, path); number++) {
        if (!disk_stat(path, NULL) && !disk_stat(unfinished, NULL))
            return true;
        text_format(path, PATH_SIZE, "%.*s_%d%s", (int)(extension - given), given, number, extension);
    }
    return error_set(error, ERROR_LIMIT, "%s: the path is too long", given);
}

bool film_output_open(FilmOutput *output, const Log *log, Error *error)
{
    const FilmSpec *spec = &output->spec;
    char folder[PATH_SIZE];
    path_folder(folder, sizeof folder, spec->path);
    if ((*folder && !disk_make_folders(folder, error)) ||
        !output->renderer->begin_film(output->renderer, spec->format.width, spec->format.height, error))
        return false;
    if (image_file_kind(path_extension(spec->path), &output->kind))
        return picture_output_open(output, error);
    if (ffmpeg_output_open(output, error))
        return true;
    if (error->kind != ERROR_MISSING)
        return false;
    log_warning(log, "ffmpeg is not installed, so the film is written as pictures and a WAV");
    output->kind = IMAGE_FILE_PNG;
    return picture_output_open(output, error);
}

bool film_output_add(FilmOutput *output, const float *left_right, size_t pairs, Error *error)
{
    output->frames++;
    output->waiting++;
    output->pairs += pairs;
    return (output->ffmpeg ? ffmpeg_output_add : picture_output_add)(output, left_right, pairs, error);
}

ProcessStatus film_output_finish(FilmOutput *output, Error *error)
{
    ProcessStatus status = PROCESS_FAILED;
    if (output->ffmpeg)
        status = ffmpeg_output_finish(output, error);
    else if (picture_output_finish(output, error))
        status = PROCESS_SUCCEEDED;
    if (status != PROCESS_SUCCEEDED)
        return status;
    const bool is_in_place = disk_rename(output->unfinished, output->result, error);
    if (!is_in_place)
        error_prepend(error, "the film is left in %s", output->unfinished);
    output->unfinished[0] = '\0';
    return is_in_place ? PROCESS_SUCCEEDED : PROCESS_FAILED;
}

void film_output_free(FilmOutput *output)
{
    (output->ffmpeg ? ffmpeg_output_free : picture_output_free)(output);
    output->renderer->end_film(output->renderer);
    writer_free(&output->bytes);
}
