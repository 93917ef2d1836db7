#include "tests/formats/images/image_files.h"

#include "tests/formats/built_file.h"
#include "tests/support/test.h"

#include <string.h>

const uint8_t four_colours[16] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
const Palette four_palette = {{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, [200] = {255, 255, 255}}};

Bytes image_files_pcx(int planes, Bytes rows, Arena *arena)
{
    Writer out = {0};
    writer_put(&out, "\x0A\5\1\x08\0\0\0\0\1\0\1\0", 12);
    writer_zeros(&out, 53);
    writer_u8(&out, planes);
    writer_u16(&out, 2);
    writer_zeros(&out, 60);
    writer_put(&out, rows.data, rows.size);
    if (planes == 1) {
        writer_u8(&out, 12);
        writer_put(&out, four_palette.colours, sizeof four_palette.colours);
    }
    return built_keep(&out, arena);
}

Bytes image_files_dds(int side, const char *code, Bytes data, Arena *arena)
{
    const uint32_t header[31] = {124, 0, side, side, [18] = 32, code ? 4 : 0x40, [21] = 16, 0xF800, 0x07E0, 0x001F};
    Writer out = {0};
    writer_put(&out, "DDS ", 4);
    for (size_t i = 0; i < COUNT_OF(header); i++)
        writer_u32(&out, header[i]);
    if (code)
        memcpy(out.data + 84, code, 4);
    writer_put(&out, data.data, data.size);
    return built_keep(&out, arena);
}

Bytes image_files_written(Image image, ImageFileKind kind, Arena *arena)
{
    Writer out = {0};
    Error error;
    assert_ok(image_write(image, kind, 100, &out, &error), error);
    return built_keep(&out, arena);
}

void image_files_four_colours(Bytes files[FOUR_COLOUR_FILES], Arena *arena)
{
    files[0] = LITERAL("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\0"
                       "\xFF\0\0\xFF\xFF\xFF\0\0\xFF\0\xFF\0"); /* TGA, rows up */
    files[1] = LITERAL("\0\0\x0A\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\x20"
                       "\x80\0\0\xFF\2\0\xFF\0\xFF\0\0\xFF\xFF\xFF");
    files[2] = LITERAL("BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\2\0\0\0\1\0\x18\0"
                       "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                       "\xFF\0\0\xFF\xFF\xFF\0\0\0\0\xFF\0\xFF\0\0\0");
    files[3] = image_files_pcx(1, LITERAL("\0\1\2\xC1\xC8"), arena);
    files[4] = image_files_pcx(3, LITERAL("\xC1\xFF\xC2\0\xC1\xFF\xC3\0\xC1\xFF\0\xC3\xFF"), arena);
    files[5] = image_files_dds(2, NULL, LITERAL("\0\xF8\xE0\x07\x1F\0\xFF\xFF"), arena);
    files[6] = image_files_written((Image){2, 2, IMAGE_RGBA, four_colours}, IMAGE_FILE_PNG, arena);
    files[7] = image_files_written((Image){2, 2, IMAGE_RGBA, four_colours}, IMAGE_FILE_TGA, arena);
}

Bytes image_files_bc7(uint64_t low, uint64_t high, Arena *arena)
{
    Writer data = {0};
    writer_u32(&data, 98);
    writer_zeros(&data, 16);
    for (int word = 0; word < 4; word++)
        writer_u32(&data, (uint32_t)((word < 2 ? low : high) >> word % 2 * 32));
    return image_files_dds(4, "DX10", built_keep(&data, arena), arena);
}
