#include "engine/formats/images/wad.h"

#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/formats/images/image_decoders.h"

enum { ENTRY_SIZE = 32, MIPS = 4 };

bool wad_parse(Bytes file, Arena *arena, Wad *wad, Error *error)
{
    Reader in = reader_over(file);
    const bool has_palettes = reader_match(&in, "WAD3");
    if (!has_palettes && !reader_match(&in, "WAD2"))
        return error_set(error, ERROR_FORMAT, "not a WAD2 file");
    const uint32_t stated = reader_u32(&in);
    reader_seek(&in, reader_u32(&in));
    const uint32_t count = (uint32_t)size_min(stated, reader_remaining(&in) / ENTRY_SIZE);
    if (in.failed || (stated && !count))
        return error_set(error, ERROR_FORMAT, "is cut off in its directory");
    WadLump *lumps = ARENA_NEW(arena, WadLump, count);
    if (!lumps)
        return error_out_of_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        const size_t offset = size_min(reader_u32(&in), file.size);
        lumps[i].bytes = (Bytes){file.data + offset, size_min(reader_u32(&in), file.size - offset)};
        lumps[i].reach = file.size - offset;
        reader_skip(&in, 8); /* an unpacked size, a type that tools get wrong, and a compression that none uses */
        reader_name(&in, lumps[i].name, WAD_NAME_WIDTH);
    }
    *wad = (Wad){lumps, count, has_palettes};
    return true;
}

bool wad_read_texture(const Wad *wad, const WadLump *lump, const Palette *palette, Arena *arena, Image *image)
{
    Reader in = reader_over(lump->bytes);
    reader_skip(&in, WAD_NAME_WIDTH);
    const int width = reader_i32(&in), height = reader_i32(&in);
    uint32_t offsets[MIPS];
    for (int level = 0; level < MIPS; level++)
        offsets[level] = reader_u32(&in);
    Bytes indices;
    Error unfit;
    if (in.failed || !offsets[0] || !image_check_size(width, height, &unfit) ||
        !bytes_slice(lump->bytes, offsets[0], (size_t)width, (size_t)height, &indices))
        return false;
    *image = (Image){width, height, IMAGE_INDEXED, indices.data};
    if (!wad->has_palettes)
        return true;

    /* A count and the colours follow the smallest mip. */
    reader_seek(&in, offsets[MIPS - 1]);
    reader_skip(&in, (size_t)(width >> (MIPS - 1)) * (size_t)(height >> (MIPS - 1)) + sizeof(uint16_t));
    uint8_t nearest[PALETTE_COLOURS];
    for (int i = 0; i < PALETTE_COLOURS; i++) {
        const int red = reader_u8(&in), green = reader_u8(&in), blue = reader_u8(&in);
        nearest[i] = palette_nearest(palette, red, green, blue, PALETTE_FIRST_FULLBRIGHT);
    }
    if (lump->name[0] == '{')
        nearest[PALETTE_TRANSPARENT] = PALETTE_TRANSPARENT;
    uint8_t *pixels = image_allocate(width, height, IMAGE_INDEXED, arena, image, &unfit);
    for (size_t i = 0; pixels && i < indices.size; i++)
        pixels[i] = nearest[indices.data[i]];
    return pixels != NULL;
}

const WadLump *wad_find(const Wad *wad, const char *name)
{
    for (uint32_t i = 0; i < wad->lump_count; i++)
        if (text_equal_fold(wad->lumps[i].name, name))
            return &wad->lumps[i];
    return NULL;
}
