#include "engine/formats/images/image_decoders.h"

#include <stb_image.h>

bool image_check_size(int width, int height, Error *error)
{
    if (width < 1 || height < 1)
        return error_set(error, ERROR_FORMAT, "is %d by %d pixels", width, height);
    if (width > IMAGE_LARGEST_SIDE || height > IMAGE_LARGEST_SIDE)
        return error_set(error, ERROR_LIMIT, "is %d by %d pixels, and the most is %d a side", width, height,
                         IMAGE_LARGEST_SIDE);
    return true;
}

uint8_t *image_allocate(int width, int height, ImageFormat format, Arena *arena, Image *image, Error *error)
{
    uint8_t *pixels = arena_alloc(arena, (size_t)width * height, format == IMAGE_RGBA ? 4 : 1);
    if (pixels)
        *image = (Image){width, height, format, pixels};
    else
        error_write(error, ERROR_MEMORY, "out of memory");
    return pixels;
}

bool image_read_lmp(Bytes file, Image *image, Error *error)
{
    Reader in = reader_over(file);
    const int width = reader_i32(&in), height = reader_i32(&in);
    if (!in.failed && !image_check_size(width, height, error))
        return false;
    const uint8_t *pixels = reader_take(&in, (size_t)width * height);
    if (!pixels)
        return error_set(error, ERROR_FORMAT, "is cut off");
    *image = (Image){width, height, IMAGE_INDEXED, pixels};
    return true;
}

static bool decode_with_stb(Bytes file, const char *kind, Arena *arena, Image *image, Error *error)
{
    int width, height, channels;
    uint8_t *decoded = stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    if (!decoded)
        return error_set(error, ERROR_FORMAT, "its %s data is faulty or cut off", kind);
    uint8_t *pixels = image_allocate(width, height, IMAGE_RGBA, arena, image, error);
    if (pixels)
        memcpy(pixels, decoded, (size_t)width * height * 4);
    stbi_image_free(decoded);
    return pixels != NULL;
}

typedef enum { KIND_PNG, KIND_JPEG, KIND_BMP, KIND_DDS, KIND_LMP, KIND_PCX, KIND_TGA } Kind;

static const struct {
    const char *name, *magic;
} kinds[] = {{"PNG", "\x89PNG"}, {"JPEG", "\xFF\xD8\xFF"}, {"BMP", "BM"}, {"DDS", "DDS "}, {"LMP"}, {"PCX"}, {"TGA"}};

static Kind recognise(Bytes file)
{
    Reader in = reader_over(file);
    for (Kind kind = KIND_PNG; kinds[kind].magic; kind++)
        if (reader_match(&in, kinds[kind].magic))
            return kind;
    /* LMP, PCX and TGA have no signature. Read as an LMP, either of the other two has a width above 65,535. */
    Image lmp;
    Error not_lmp;
    return image_read_lmp(file, &lmp, &not_lmp) ? KIND_LMP : pcx_recognise(file) ? KIND_PCX : KIND_TGA;
}

/* stb_image's reason for a failure is a global in some builds, so no thread may rely on it. */
static bool measure_with_stb(Bytes file, Kind kind, Image *sides, Error *error)
{
    int channels;
    if ((kind == KIND_JPEG && !image_check_jpeg(file, error)) || (kind == KIND_TGA && !image_check_tga(file, error)))
        return false;
    if (file.size > INT32_MAX ||
        !stbi_info_from_memory(file.data, (int)file.size, &sides->width, &sides->height, &channels))
        return error_set(error, ERROR_FORMAT, "has a faulty %s header", kinds[kind].name);
    if (sides->height < 0 && sides->height > INT32_MIN) /* a BMP whose rows run from the top */
        sides->height = -sides->height;
    return image_check_size(sides->width, sides->height, error) &&
           (kind != KIND_BMP || image_check_bmp(file, sides->width, sides->height, error));
}

static bool read_with_stb(Bytes file, Kind kind, Arena *arena, Image *image, Error *error)
{
    Image sides = {0};
    if (!measure_with_stb(file, kind, &sides, error))
        return false;
    if (kind != KIND_PNG)
        return decode_with_stb(file, kinds[kind].name, arena, image, error);

    Writer unpacked = {0};
    const bool decoded = image_unpack_png(file, sides.width, sides.height, &unpacked, error) &&
                         decode_with_stb(writer_bytes(&unpacked), kinds[kind].name, arena, image, error);
    writer_free(&unpacked);
    return decoded;
}

static bool copy_lmp(Bytes file, Arena *arena, Image *image, Error *error)
{
    Image lmp;
    if (!image_read_lmp(file, &lmp, error))
        return false;
    uint8_t *pixels = image_allocate(lmp.width, lmp.height, IMAGE_INDEXED, arena, image, error);
    return pixels && memcpy(pixels, lmp.pixels, (size_t)lmp.width * lmp.height);
}

bool image_read(Bytes file, const Palette *palette, Arena *arena, Image *image, Error *error)
{
    const Kind kind = recognise(file);
    return kind == KIND_DDS   ? dds_read(file, arena, image, error)
           : kind == KIND_LMP ? copy_lmp(file, arena, image, error)
           : kind == KIND_PCX ? pcx_read(file, palette, arena, image, error)
                              : read_with_stb(file, kind, arena, image, error);
}

size_t image_count_pixels(Bytes file)
{
    const Kind kind = recognise(file);
    Image sides = {0};
    Error error;
    const bool measured = kind == KIND_DDS   ? dds_measure(file, &sides, &error)
                          : kind == KIND_LMP ? image_read_lmp(file, &sides, &error)
                          : kind == KIND_PCX ? pcx_measure(file, &sides, &error)
                                             : measure_with_stb(file, kind, &sides, &error);
    return measured ? (size_t)sides.width * (size_t)sides.height : 0;
}

Image image_expand(Image indexed, const Palette *palette, ImageExpansion expansion, bool holes, Arena *arena)
{
    uint8_t colours[PALETTE_COLOURS][4] = {0};
    for (int i = 0; i < PALETTE_COLOURS - holes; i++) {
        if (expansion == EXPAND_ALL || (i >= PALETTE_FIRST_FULLBRIGHT) == (expansion == EXPAND_FULLBRIGHT))
            memcpy(colours[i], palette->colours[i], 3);
        colours[i][3] = 255;
    }
    Image image = {0};
    Error error;
    uint8_t *pixels = image_allocate(indexed.width, indexed.height, IMAGE_RGBA, arena, &image, &error);
    for (size_t i = 0; pixels && i < (size_t)image.width * image.height; i++)
        memcpy(pixels + 4 * i, colours[indexed.pixels[i]], 4);
    return image;
}
