/* The largest level of a DDS texture: BC1, BC2, BC3, BC7, or plain pixels described by bit masks. */
#include "engine/formats/images/image_decoders.h"

enum { SIZE_AT = 12, PIXEL_FORMAT_AT = 80, HEADER_SIZE = 128, DX10_HEADER_SIZE = 20 };
enum { HAS_ALPHA = 1, HAS_CODE = 4, IS_GREY = 0x20000 };

typedef void BlockDecoder(const uint8_t *block, uint8_t pixels[BLOCK_PIXELS][4]);

typedef struct {
    BlockDecoder *decode; /* NULL for plain pixels */
    size_t size;          /* of a block or a pixel */
    uint32_t masks[4];
} Encoding;

static void decode_colours(const uint8_t *block, bool may_have_holes, uint8_t pixels[BLOCK_PIXELS][4])
{
    Reader in = reader_over((Bytes){block, 8});
    uint8_t colours[4][4] = {0};
    uint16_t ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = reader_u16(&in);
        const int red = ends[i] >> 11, green = ends[i] >> 5 & 63, blue = ends[i] & 31;
        colours[i][0] = (uint8_t)(red << 3 | red >> 2);
        colours[i][1] = (uint8_t)(green << 2 | green >> 4);
        colours[i][2] = (uint8_t)(blue << 3 | blue >> 2);
        colours[i][3] = 255;
    }
    for (int channel = 0; channel < 4; channel++) {
        const int first = colours[0][channel], second = colours[1][channel];
        if (may_have_holes && ends[0] <= ends[1]) {
            colours[2][channel] = (uint8_t)((first + second) / 2);
        } else {
            colours[2][channel] = (uint8_t)((2 * first + second) / 3);
            colours[3][channel] = (uint8_t)((first + 2 * second) / 3);
        }
    }
    const uint32_t picks = reader_u32(&in);
    for (int i = 0; i < BLOCK_PIXELS; i++)
        memcpy(pixels[i], colours[picks >> 2 * i & 3], 4);
}

static void decode_bc1(const uint8_t *block, uint8_t pixels[BLOCK_PIXELS][4])
{
    decode_colours(block, true, pixels);
}

static void decode_bc2(const uint8_t *block, uint8_t pixels[BLOCK_PIXELS][4])
{
    decode_colours(block + 8, false, pixels);
    for (int i = 0; i < BLOCK_PIXELS; i++)
        pixels[i][3] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 15) * 17);
}

static void decode_bc3(const uint8_t *block, uint8_t pixels[BLOCK_PIXELS][4])
{
    decode_colours(block + 8, false, pixels);
    uint8_t alphas[8] = {block[0], block[1], [6] = 0, [7] = 255};
    const int steps = block[0] > block[1] ? 7 : 5;
    for (int i = 1; i < steps; i++)
        alphas[1 + i] = (uint8_t)(((steps - i) * block[0] + i * block[1]) / steps);
    uint64_t picks = 0;
    for (int i = 0; i < 6; i++)
        picks |= (uint64_t)block[2 + i] << 8 * i;
    for (int i = 0; i < BLOCK_PIXELS; i++)
        pixels[i][3] = alphas[picks >> 3 * i & 7];
}

/* Each is known by a code in the old header, or by a run of DXGI numbers in the newer one. */
static const struct {
    const char *code;
    uint32_t first_dxgi, last_dxgi;
    Encoding encoding;
} encodings[] = {
    {"DXT1", 70, 72, {decode_bc1, 8}},
    {"DXT3", 73, 75, {decode_bc2, 16}},
    {"DXT5", 76, 78, {decode_bc3, 16}},
    {NULL, 97, 99, {bc7_decode_block, 16}},
    {NULL, 27, 29, {NULL, 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
    {NULL, 87, 87, {NULL, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
    {NULL, 90, 91, {NULL, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
    {NULL, 88, 88, {NULL, 4, {0xFF0000, 0xFF00, 0xFF, 0}}},
    {NULL, 92, 93, {NULL, 4, {0xFF0000, 0xFF00, 0xFF, 0}}},
};

/* Leaves `in` at the pixels. */
static bool read_encoding(Reader *in, Encoding *encoding, Error *error)
{
    reader_seek(in, PIXEL_FORMAT_AT);
    const uint32_t flags = reader_u32(in);
    Reader code = *in;
    reader_skip(in, 4);
    *encoding = (Encoding){NULL, reader_u32(in) / 8};
    for (int channel = 0; channel < 4; channel++)
        encoding->masks[channel] = reader_u32(in);
    reader_seek(in, HEADER_SIZE);
    if (in->failed)
        return error_set(error, ERROR_FORMAT, "is cut off in its header");

    if (!(flags & HAS_CODE) && encoding->size >= 1 && encoding->size <= 4) {
        if (flags & IS_GREY)
            encoding->masks[1] = encoding->masks[2] = encoding->masks[0];
        if (!(flags & HAS_ALPHA))
            encoding->masks[3] = 0;
        return true;
    }
    uint32_t dxgi = 0;
    if (reader_match(&code, "DX10")) {
        dxgi = reader_u32(in);
        reader_skip(in, DX10_HEADER_SIZE - 4);
    }
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        if (dxgi ? dxgi >= encodings[i].first_dxgi && dxgi <= encodings[i].last_dxgi
                 : encodings[i].code && reader_match(&code, encodings[i].code)) {
            *encoding = encodings[i].encoding;
            return true;
        }
    }
    return error_set(error, ERROR_UNSUPPORTED, "is a DDS that is not BC1, BC2, BC3, BC7 or uncompressed");
}

static void read_plain(const uint8_t *data, const Encoding *encoding, size_t count, uint8_t *pixels)
{
    for (int channel = 0; channel < 4; channel++) {
        const uint32_t mask = encoding->masks[channel];
        const double scale = mask ? 255.0 / mask : 0, absent = channel == 3 && !mask ? 255 : 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t bits = 0;
            for (size_t byte = 0; byte < encoding->size; byte++)
                bits |= (uint32_t)data[i * encoding->size + byte] << 8 * byte;
            pixels[4 * i + channel] = (uint8_t)lrint((bits & mask) * scale + absent);
        }
    }
}

static void read_blocks(const uint8_t *data, const Encoding *encoding, size_t width, size_t height, uint8_t *pixels)
{
    for (size_t top = 0; top < height; top += BLOCK_SIDE) {
        for (size_t left = 0; left < width; left += BLOCK_SIDE, data += encoding->size) {
            uint8_t block[BLOCK_PIXELS][4];
            encoding->decode(data, block);
            for (size_t y = 0; y < size_min(BLOCK_SIDE, height - top); y++)
                memcpy(pixels + 4 * ((top + y) * width + left), block + y * BLOCK_SIDE,
                       4 * size_min(BLOCK_SIDE, width - left));
        }
    }
}

bool dds_measure(Bytes file, Image *sides, Error *error)
{
    Reader in = reader_over(file);
    reader_seek(&in, SIZE_AT);
    sides->height = reader_i32(&in);
    sides->width = reader_i32(&in);
    return image_check_size(sides->width, sides->height, error);
}

bool dds_read(Bytes file, Arena *arena, Image *image, Error *error)
{
    Reader in = reader_over(file);
    reader_seek(&in, SIZE_AT);
    const int height = reader_i32(&in), width = reader_i32(&in);
    Encoding encoding;
    if (!read_encoding(&in, &encoding, error) || !image_check_size(width, height, error))
        return false;
    const size_t side = encoding.decode ? BLOCK_SIDE : 1;
    const size_t count = ((width + side - 1) / side) * ((height + side - 1) / side);
    const uint8_t *data = reader_take(&in, count * encoding.size);
    if (!data)
        return error_set(error, ERROR_FORMAT, "is cut off");
    uint8_t *pixels = image_allocate(width, height, IMAGE_RGBA, arena, image, error);
    if (pixels && encoding.decode)
        read_blocks(data, &encoding, (size_t)width, (size_t)height, pixels);
    else if (pixels)
        read_plain(data, &encoding, count, pixels);
    return pixels != NULL;
}
