#include "engine/addons/previews.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/formats/images/image_read.h"
#include "engine/formats/images/image_write.h"

enum { LARGEST_SIDE = 640, QUALITY = 85, MOST_BYTES = 16 << 20, FRAMES_BEFORE_FETCHING = 12 };

const char *previews_find(Previews *previews, const Release *release)
{
    char path[PATH_SIZE];
    if (!*release->picture_url || !*previews->setup->user_root)
        return NULL;
    text_format(path, sizeof path, "%s/" ADDON_CACHE "/pictures/%s.jpg", *previews->setup->user_root, release->id);
    if (!text_equal(path, previews->wanted_path)) {
        text_copy(previews->wanted_path, PATH_SIZE, path);
        text_copy(previews->wanted_url, URL_SIZE, release->picture_url);
        previews->is_there = disk_stat(path, NULL);
        previews->frames_wanted = 0;
    }
    previews->is_wanted = true;
    return previews->is_there ? previews->wanted_path : NULL;
}

/* Each pixel is the mean of a square of the image's. Zeroed when memory runs out. */
static Image shrink(Image image, Arena *arena)
{
    const size_t width = (size_t)image.width, height = (size_t)image.height;
    const size_t factor = (size_max(width, height) + LARGEST_SIDE - 1) / LARGEST_SIDE;
    const size_t across = width / factor, down = height / factor;
    uint8_t *pixels = across && down ? arena_alloc(arena, across * down, 4) : NULL;
    for (size_t at = 0; pixels && at < 4 * across * down; at++) {
        const size_t corner = (at / 4 / across * width + at / 4 % across) * factor;
        size_t sum = 0;
        for (size_t y = 0; y < factor; y++)
            for (size_t x = 0; x < factor; x++)
                sum += image.pixels[4 * (corner + y * width + x) + at % 4];
        pixels[at] = (uint8_t)(sum / (factor * factor));
    }
    return pixels ? (Image){(int)across, (int)down, IMAGE_RGBA, pixels} : (Image){0};
}

/* A release with no usable picture keeps its blank frame. */
static void store_picture(void *context)
{
    Previews *previews = context;
    Arena arena = {0};
    Writer file = {0};
    Image image;
    Error error;
    if (image_read(writer_bytes(&previews->transfer.memory), NULL, &arena, &image, &error) &&
        image.format == IMAGE_RGBA) {
        image = shrink(image, &arena);
        if (image.pixels && image_write(image, IMAGE_FILE_JPEG, QUALITY, &file, &error))
            disk_write(previews->coming_path, writer_bytes(&file), &error);
    }
    writer_free(&file);
    arena_free(&arena);
}

static void fetch_wanted(Previews *previews)
{
    Error error;
    const char *path = arena_copy_text(&previews->arena, previews->wanted_path);
    text_copy(previews->coming_path, PATH_SIZE, previews->wanted_path);
    if (path && name_map_set(&previews->tried, path, 0))
        transfer_start(&previews->transfer, &previews->setup->http, previews->wanted_url, NULL, MOST_BYTES, &error);
}

void previews_update(Previews *previews)
{
    Error error;
    const HttpStatus status = previews->transfer.request ? transfer_poll(&previews->transfer, &error) : HTTP_RUNNING;
    if (status == HTTP_DONE)
        task_start(&previews->task, &previews->setup->jobs, store_picture, previews);
    else if (status == HTTP_FAILED)
        log_debug(&previews->setup->log, "No picture: %s", error.text);
    if (task_collect(&previews->task)) {
        transfer_stop(&previews->transfer);
        previews->is_there = disk_stat(previews->wanted_path, NULL);
    }
    if (!previews->is_wanted)
        return;
    previews->is_wanted = false;
    previews->frames_wanted += previews->frames_wanted < FRAMES_BEFORE_FETCHING;
    if (previews->frames_wanted == FRAMES_BEFORE_FETCHING && !previews->is_there && !previews->transfer.request &&
        !previews->task.is_started && !name_map_find(&previews->tried, previews->wanted_path, NULL))
        fetch_wanted(previews);
}

void previews_forget_failures(Previews *previews)
{
    name_map_free(&previews->tried);
    arena_free(&previews->arena);
}

void previews_free(Previews *previews)
{
    transfer_stop(&previews->transfer);
    previews_forget_failures(previews);
}
