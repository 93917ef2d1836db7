#include "engine/formats/images/image_write.h"

#include "engine/base/text.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

/* The encoders count bytes in an int. */
enum { LARGEST_SIDE = 16384 };

bool image_file_kind(const char *extension, ImageFileKind *kind)
{
    static const struct {
        const char *name;
        ImageFileKind kind;
    } known[] = {{"png", IMAGE_FILE_PNG}, {"jpg", IMAGE_FILE_JPEG}, {"jpeg", IMAGE_FILE_JPEG}, {"tga", IMAGE_FILE_TGA}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (text_equal_fold(extension + (extension[0] == '.'), known[i].name)) {
            *kind = known[i].kind;
            return true;
        }
    }
    return false;
}

const char *image_file_extension(ImageFileKind kind)
{
    return kind == IMAGE_FILE_PNG ? ".png" : kind == IMAGE_FILE_JPEG ? ".jpg" : ".tga";
}

static void put_encoded(void *out, void *data, int size)
{
    writer_put(out, data, (size_t)size);
}

/* The pixels as RGB, on the heap, or NULL if they need their alpha. */
static uint8_t *copy_if_opaque(Image image)
{
    const size_t count = (size_t)image.width * image.height;
    for (size_t i = 0; i < count; i++)
        if (image.pixels[4 * i + 3] != 255)
            return NULL;
    uint8_t *rgb = count ? malloc(3 * count) : NULL;
    for (size_t i = 0; rgb && i < count; i++)
        memcpy(rgb + 3 * i, image.pixels + 4 * i, 3);
    return rgb;
}

bool image_write(Image image, ImageFileKind kind, int quality, Writer *out, Error *error)
{
    const int width = image.width, height = image.height;
    if (image.format != IMAGE_RGBA || width < 1 || height < 1 || width > LARGEST_SIDE || height > LARGEST_SIDE)
        return error_set(error, ERROR_LIMIT, "only RGBA images of 1 to %d pixels a side can be written", LARGEST_SIDE);

    uint8_t *rgb = copy_if_opaque(image);
    const uint8_t *pixels = rgb ? rgb : image.pixels;
    const int channels = rgb ? 3 : 4;
    int written;
    if (kind == IMAGE_FILE_PNG)
        written = stbi_write_png_to_func(put_encoded, out, width, height, channels, pixels, width * channels);
    else if (kind == IMAGE_FILE_JPEG)
        written = stbi_write_jpg_to_func(put_encoded, out, width, height, channels, pixels, int_clamp(quality, 1, 100));
    else
        written = stbi_write_tga_to_func(put_encoded, out, width, height, channels, pixels);
    free(rgb);
    return (written && !out->failed) || error_out_of_memory(error);
}
