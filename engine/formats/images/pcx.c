/* PCX images of 8 bits a plane: one plane and a palette, or three or four planes of colour. */
#include "engine/formats/images/image_decoders.h"

enum {
    MAKER = 10,
    HEADER_SIZE = 128,
    PLANES_AT = 65,
    RUN_MARK = 0xC0,
    LONGEST_RUN = 63,
    PALETTE_SIZE = 3 * PALETTE_COLOURS,
};

typedef struct {
    Reader in;
    bool packed;
    int width, height, planes, row_size;
    const uint8_t *colours; /* NULL unless indices are to be looked up */
    int run;                /* some writers let a run cross into the next row */
    uint8_t value;
} Pcx;

bool pcx_recognise(Bytes file)
{
    /* In a TGA the second byte is 0 or 1; here it is the version, and the early ones lack 8-bit colour. */
    return file.size >= HEADER_SIZE && file.data[0] == MAKER && file.data[1] >= 2 && file.data[2] <= 1;
}

static uint8_t next_byte(Pcx *pcx)
{
    while (pcx->run == 0) {
        pcx->value = reader_u8(&pcx->in);
        pcx->run = 1;
        if (pcx->packed && pcx->value >= RUN_MARK) {
            pcx->run = pcx->value - RUN_MARK;
            pcx->value = reader_u8(&pcx->in);
        }
    }
    pcx->run--;
    return pcx->value;
}

static bool read_header(Pcx *pcx, Error *error)
{
    Reader *in = &pcx->in;
    reader_skip(in, 2);
    pcx->packed = reader_u8(in);
    const int bits = reader_u8(in), left = reader_u16(in), top = reader_u16(in);
    pcx->width = reader_u16(in) - left + 1;
    pcx->height = reader_u16(in) - top + 1;
    reader_seek(in, PLANES_AT);
    pcx->planes = reader_u8(in);
    pcx->row_size = reader_u16(in);
    reader_seek(in, HEADER_SIZE);
    if (bits != 8 || (pcx->planes != 1 && pcx->planes != 3 && pcx->planes != 4))
        return error_set(error, ERROR_UNSUPPORTED, "is a PCX of %d planes of %d bits: save it with 8 or 24 bits",
                         pcx->planes, bits);
    if (!image_check_size(pcx->width, pcx->height, error))
        return false;
    if (pcx->row_size < pcx->width)
        return error_set(error, ERROR_FORMAT, "its rows are shorter than its width");
    const size_t least = (size_t)pcx->row_size * pcx->height * pcx->planes / LONGEST_RUN;
    if (reader_remaining(in) < least + (pcx->planes == 1 ? PALETTE_SIZE : 0))
        return error_set(error, ERROR_FORMAT, "is cut off");
    if (pcx->planes == 1) {
        in->bytes.size -= PALETTE_SIZE;
        pcx->colours = in->bytes.data + in->bytes.size;
    }
    return true;
}

bool pcx_measure(Bytes file, Image *sides, Error *error)
{
    Pcx pcx = {reader_over(file)};
    const bool sound = read_header(&pcx, error);
    *sides = (Image){pcx.width, pcx.height};
    return sound;
}

static void read_row(Pcx *pcx, uint8_t *row, size_t pixel_size)
{
    memset(row, 255, pcx->width * pixel_size);
    for (int plane = 0; plane < pcx->planes; plane++) {
        for (int x = 0; x < pcx->row_size; x++) {
            const uint8_t value = next_byte(pcx);
            if (x < pcx->width && pcx->colours)
                memcpy(row + x * pixel_size, pcx->colours + 3 * value, 3);
            else if (x < pcx->width)
                row[x * pixel_size + plane] = value;
        }
    }
}

bool pcx_read(Bytes file, const Palette *palette, Arena *arena, Image *image, Error *error)
{
    Pcx pcx = {reader_over(file)};
    if (!read_header(&pcx, error))
        return false;
    const bool indexed = pcx.colours && palette && memcmp(pcx.colours, palette->colours, PALETTE_SIZE) == 0;
    if (indexed)
        pcx.colours = NULL;
    const size_t pixel_size = indexed ? 1 : 4;
    uint8_t *pixels = image_allocate(pcx.width, pcx.height, indexed ? IMAGE_INDEXED : IMAGE_RGBA, arena, image, error);
    if (!pixels)
        return false;
    for (size_t y = 0; y < (size_t)pcx.height && !pcx.in.failed; y++)
        read_row(&pcx, pixels + y * pcx.width * pixel_size, pixel_size);
    return !pcx.in.failed || error_set(error, ERROR_FORMAT, "is cut off");
}
