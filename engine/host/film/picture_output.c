/* Writes a film as numbered pictures and a WAV, in a folder of their own. */
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/host/film/outputs.h"

#include <errno.h>
#include <stdlib.h>

/* A batch of pictures is compressed on all cores at once. */
enum { BATCH_FRAMES = 8, JPEG_QUALITY = 95, LONGEST_LEAF = 32 };

typedef struct {
    const FilmOutput *output;
    Error errors[BATCH_FRAMES];
} Batch;

static size_t picture_bytes(const FilmOutput *output)
{
    return 4 * (size_t)output->spec.format.width * (size_t)output->spec.format.height;
}

static void name_picture(const FilmOutput *output, size_t frame, char path[PATH_SIZE])
{
    text_format(path, PATH_SIZE, "%s/%06zu%s", output->unfinished, frame, image_file_extension(output->kind));
}

static void name_sound(const FilmOutput *output, char path[PATH_SIZE])
{
    path_join(path, PATH_SIZE, output->unfinished, "sound.wav");
}

/* A folder that is there already may hold anything, so it is left alone. */
static bool choose_folder(FilmOutput *output, Error *error)
{
    char unfinished[PATH_SIZE];
    path_with_extension(output->result, PATH_SIZE, output->spec.path, "");
    if (!film_output_avoid_namesakes(output->result, false, error))
        return false;
    if (!text_format(unfinished, PATH_SIZE - LONGEST_LEAF, "%s" DISK_UNFINISHED, output->result))
        return error_set(error, ERROR_LIMIT, "%s: the path is too long", output->result);
    return disk_make_folders(unfinished, error) && text_copy(output->unfinished, PATH_SIZE, unfinished);
}

static bool sound_failed(const FilmOutput *output, Error *error)
{
    return error_set(error, ERROR_SYSTEM, "%s/sound.wav: cannot write: %s", output->result, strerror(errno));
}

static bool write_sound(FilmOutput *output, Error *error)
{
    const Bytes bytes = writer_bytes(&output->bytes);
    if (output->bytes.failed)
        return error_out_of_memory(error);
    writer_clear(&output->bytes);
    return fwrite(bytes.data, 1, bytes.size, output->wav) == bytes.size || sound_failed(output, error);
}

bool picture_output_open(FilmOutput *output, Error *error)
{
    char path[PATH_SIZE];
    output->pixels = malloc(BATCH_FRAMES * picture_bytes(output));
    if (!(output->pixels || error_out_of_memory(error)) || !choose_folder(output, error))
        return false;
    if (!output->spec.format.sound_rate)
        return true;
    name_sound(output, path);
    output->wav = disk_open(path, "wb", error);
    wav_write_header(&output->bytes, output->spec.format.sound_rate, 0);
    return output->wav && write_sound(output, error);
}

static void write_picture(void *context, size_t index)
{
    Batch *batch = context;
    const FilmOutput *output = batch->output;
    const AviFormat *format = &output->spec.format;
    const Image image = {format->width, format->height, IMAGE_RGBA, output->pixels + index * picture_bytes(output)};
    char path[PATH_SIZE];
    Writer file = {0};
    name_picture(output, output->frames - output->waiting + index, path);
    if (image_write(image, output->kind, JPEG_QUALITY, &file, &batch->errors[index]))
        disk_write_copy(path, writer_bytes(&file), &batch->errors[index]);
    writer_free(&file);
}

static bool write_pictures(FilmOutput *output, Error *error)
{
    Batch batch = {output};
    jobs_run(&output->jobs, write_picture, &batch, output->waiting);
    output->waiting = 0;
    for (size_t i = 0; i < BATCH_FRAMES; i++) {
        if (batch.errors[i].kind != ERROR_NONE) {
            *error = batch.errors[i];
            return false;
        }
    }
    return true;
}

bool picture_output_add(FilmOutput *output, const float *left_right, size_t pairs, Error *error)
{
    output->renderer->read_frame(output->renderer, output->pixels + (output->waiting - 1) * picture_bytes(output));
    wav_write_samples(&output->bytes, left_right, pairs);
    return (!pairs || write_sound(output, error)) && (output->waiting < BATCH_FRAMES || write_pictures(output, error));
}

bool picture_output_finish(FilmOutput *output, Error *error)
{
    if (!write_pictures(output, error))
        return false;
    if (!output->wav)
        return true;
    wav_write_header(&output->bytes, output->spec.format.sound_rate, output->pairs);
    if (!(disk_seek(output->wav, 0) || sound_failed(output, error)) || !write_sound(output, error))
        return false;
    const bool is_whole = fclose(output->wav) == 0;
    output->wav = NULL;
    return is_whole || sound_failed(output, error);
}

void picture_output_free(FilmOutput *output)
{
    char path[PATH_SIZE];
    Error ignored;
    free(output->pixels);
    if (output->wav)
        fclose(output->wav);
    if (!*output->unfinished)
        return;
    for (size_t frame = 0; frame < output->frames; frame++) {
        name_picture(output, frame, path);
        disk_remove(path, &ignored);
    }
    name_sound(output, path);
    disk_remove(path, &ignored);
    disk_remove(output->unfinished, &ignored);
}
