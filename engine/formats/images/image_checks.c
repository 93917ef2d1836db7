/* What a PNG, JPEG, TGA or BMP must pass before stb_image sees it. That library believes the sizes in a file. */
#include "engine/formats/images/image_decoders.h"

#define ZLIB_CONST
#include <zlib.h>

enum { TGA_MAPPED = 1, TGA_GREY = 3, TGA_PACKED = 8 };

/* stb_image makes up the pixels that a TGA or BMP lacks, so these two count the bytes first. */
bool image_check_tga(Bytes file, Error *error)
{
    Reader in = reader_over(file);
    const uint8_t id_size = reader_u8(&in), has_map = reader_u8(&in), kind = reader_u8(&in);
    reader_skip(&in, 2);
    const size_t map_length = reader_u16(&in), map_bits = reader_u8(&in);
    reader_skip(&in, 4);
    const int width = reader_u16(&in), height = reader_u16(&in);
    const size_t pixel_size = (reader_u8(&in) + 7U) / 8;
    const int plain_kind = kind & ~TGA_PACKED;
    if (in.failed || has_map > 1 || plain_kind < TGA_MAPPED || plain_kind > TGA_GREY || !pixel_size || pixel_size > 4)
        return error_set(error, ERROR_FORMAT, "not a PNG, JPEG, TGA, BMP, PCX, DDS or LMP image, or it is cut off");
    if (has_map && map_length == 0)
        return error_set(error, ERROR_FORMAT, "its colour map is empty");

    reader_skip(&in, 1U + id_size + has_map * map_length * ((map_bits + 7) / 8));
    const size_t total = (size_t)width * height;
    if (!(kind & TGA_PACKED))
        reader_skip(&in, total * pixel_size);
    for (size_t done = 0; kind & TGA_PACKED && done < total && !in.failed;) {
        const uint8_t packet = reader_u8(&in);
        const size_t run = size_min((packet & 127U) + 1, total - done);
        reader_skip(&in, (packet & 128 ? 1 : run) * pixel_size);
        done += run;
    }
    return !in.failed || error_set(error, ERROR_FORMAT, "is cut off");
}

bool image_check_bmp(Bytes file, int width, int height, Error *error)
{
    enum { PIXELS_OFFSET_AT = 10, OLDEST_HEADER_SIZE = 12 };
    Reader in = reader_over(file);
    reader_seek(&in, PIXELS_OFFSET_AT);
    const uint32_t offset = reader_u32(&in);
    reader_skip(&in, reader_u32(&in) == OLDEST_HEADER_SIZE ? 6 : 10);
    const size_t row_size = ((size_t)width * reader_u16(&in) + 31) / 32 * 4;
    Bytes rows;
    return bytes_slice(file, offset, (size_t)height, row_size, &rows) ||
           error_set(error, ERROR_FORMAT, "is cut off, or is a compressed BMP");
}

static Reader read_part(Reader *in, size_t size)
{
    const uint8_t *data = reader_take(in, size);
    return reader_over((Bytes){data, data ? size : 0});
}

enum {
    JPEG_BASELINE = 0xC0,
    JPEG_PROGRESSIVE = 0xC2,
    JPEG_TABLES = 0xC4,
    JPEG_FIRST_RESTART = 0xD0,
    JPEG_START = 0xD8,
    JPEG_END = 0xD9,
    JPEG_SCAN = 0xDA,
    JPEG_CODE_LENGTHS = 16,
    JPEG_MAX_CODES = 256,
    JPEG_BLOCK_PIXELS = 64,
};

typedef struct {
    bool progressive;
    uint32_t tables; /* a bit for each that is defined: those for DC from bit 0, and for AC from bit 16 */
    int scans;
    size_t pixels;
} Jpeg;

/* Every component's sampling must divide the finest. */
static bool check_jpeg_frame(Reader in, Jpeg *jpeg)
{
    reader_skip(&in, 1);
    const size_t height = reader_big_endian(&in, 2);
    jpeg->pixels = size_max(jpeg->pixels, height * reader_big_endian(&in, 2));
    const size_t count = reader_u8(&in);
    const uint8_t *components = reader_take(&in, 3 * count);
    for (int shift = 0; shift <= 4 && components; shift += 4) {
        int finest = 0;
        for (size_t i = 0; i < count; i++)
            finest = int_max(finest, components[3 * i + 1] >> shift & 15);
        for (size_t i = 0; i < count; i++) {
            const int sampling = components[3 * i + 1] >> shift & 15;
            if (sampling == 0 || finest % sampling)
                return false;
        }
    }
    return components != NULL;
}

static bool check_jpeg_tables(Reader in, Jpeg *jpeg)
{
    while (reader_remaining(&in) && !in.failed) {
        jpeg->tables |= 1U << (reader_u8(&in) & 31);
        size_t codes = 0;
        for (int i = 0; i < JPEG_CODE_LENGTHS; i++)
            codes += reader_u8(&in);
        in.failed |= codes > JPEG_MAX_CODES;
        reader_skip(&in, codes);
    }
    return !in.failed;
}

/* The tables that a scan decodes with must have been defined. */
static bool check_jpeg_scan(Reader in, const Jpeg *jpeg)
{
    const size_t count = reader_u8(&in);
    const uint8_t *components = reader_take(&in, 2 * count);
    const int first_coefficient = reader_u8(&in);
    reader_skip(&in, 1);
    const bool refines = reader_u8(&in) >> 4;
    uint32_t used = 0;
    for (size_t i = 0; i < count && components; i++) {
        if (!jpeg->progressive || (first_coefficient == 0 && !refines))
            used |= 1U << (components[2 * i + 1] >> 4);
        if (!jpeg->progressive || first_coefficient > 0)
            used |= 1U << (16 + (components[2 * i + 1] & 15));
    }
    return !in.failed && !(used & ~jpeg->tables);
}

static bool check_jpeg_segment(int marker, Reader body, Jpeg *jpeg)
{
    jpeg->progressive |= marker == JPEG_PROGRESSIVE;
    jpeg->scans += marker == JPEG_SCAN;
    if (marker >= JPEG_BASELINE && marker <= JPEG_PROGRESSIVE)
        return check_jpeg_frame(body, jpeg);
    if (marker == JPEG_TABLES)
        return check_jpeg_tables(body, jpeg);
    return marker != JPEG_SCAN || check_jpeg_scan(body, jpeg);
}

bool image_check_jpeg(Bytes file, Error *error)
{
    Jpeg jpeg = {0};
    for (Reader in = reader_over(file); reader_remaining(&in) > 1;) {
        const uint8_t *mark = memchr(file.data + in.at, 0xFF, reader_remaining(&in) - 1);
        if (!mark || mark[1] == JPEG_END)
            break;
        reader_seek(&in, (size_t)(mark - file.data) + 1);
        if (mark[1] == 0 || mark[1] == 0xFF || (mark[1] >= JPEG_FIRST_RESTART && mark[1] <= JPEG_START))
            continue;
        const int marker = reader_u8(&in);
        const Reader body = read_part(&in, (size_t)reader_big_endian(&in, 2) - 2);
        if (in.failed || !check_jpeg_segment(marker, body, &jpeg))
            return error_set(error, ERROR_FORMAT, "its JPEG data is faulty or cut off");
        if (jpeg.scans > IMAGE_MOST_JPEG_SCANS)
            return error_set(error, ERROR_LIMIT, "has more than the limit of %d JPEG scans", IMAGE_MOST_JPEG_SCANS);
    }
    /* No block takes less than a bit. */
    return (jpeg.scans > 0 && file.size >= jpeg.pixels / JPEG_BLOCK_PIXELS / 8) ||
           error_set(error, ERROR_FORMAT, "is cut off");
}

enum {
    PNG_MARK_SIZE = 8,
    PNG_DEPTH_AT = 24,
    ZLIB_HEADER_SIZE = 2,
    DEFLATE_MAX_RATIO = 1032,
    STORED_BLOCK_SIZE = 65535
};

/* Each row of each pass starts with a byte that names its filter. */
static size_t png_unpacked_size(Bytes file, int width, int height)
{
    static const uint8_t channels[8] = {1, 0, 3, 1, 2, 0, 4};
    static const struct {
        uint8_t left, top, across, down;
    } passes[] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                  {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    Reader in = reader_over(file);
    reader_seek(&in, PNG_DEPTH_AT);
    const size_t depth = size_min(reader_u8(&in), 16), pixel_bits = depth * channels[reader_u8(&in) % 8];
    reader_skip(&in, 2);
    const bool interlaced = reader_u8(&in);
    size_t size = 0;
    for (size_t i = interlaced; i < (interlaced ? COUNT_OF(passes) : 1); i++) {
        const size_t columns = (width - passes[i].left + passes[i].across - 1) / passes[i].across;
        const size_t rows = (height - passes[i].top + passes[i].down - 1) / passes[i].down;
        size += columns ? rows * (1 + (columns * pixel_bits + 7) / 8) : 0;
    }
    return size;
}

static void write_chunk_head(Writer *out, size_t size, const char *kind)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        writer_u8(out, (uint32_t)(size >> shift));
    writer_put(out, kind, 4);
}

/* Copies the chunks that describe the pixels, and joins those that hold them. False if the last chunk is missing. */
static bool sort_png_chunks(Bytes file, Writer *out, Writer *packed)
{
    Reader in = reader_over(file);
    writer_put(out, reader_take(&in, PNG_MARK_SIZE), PNG_MARK_SIZE);
    while (!in.failed) {
        const size_t start = in.at, size = reader_big_endian(&in, 4);
        Reader kind = read_part(&in, 4);
        if (reader_match(&kind, "IEND"))
            return true;
        const Bytes body = read_part(&in, size).bytes;
        reader_skip(&in, 4);
        if (reader_match(&kind, "IDAT"))
            writer_put(packed, body.data, body.size);
        else if (reader_match(&kind, "IHDR") || reader_match(&kind, "PLTE") || reader_match(&kind, "tRNS"))
            writer_put(out, file.data + start, in.at - start);
    }
    return false;
}

/* Writes the first `size` bytes that `packed` holds as a zlib stream of stored blocks, in one chunk. */
static bool store_unpacked(Bytes packed, size_t size, Writer *out)
{
    z_stream stream = {.next_in = packed.data + ZLIB_HEADER_SIZE, .avail_in = (uInt)(packed.size - ZLIB_HEADER_SIZE)};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return false;
    const size_t blocks = (size + STORED_BLOCK_SIZE - 1) / STORED_BLOCK_SIZE;
    write_chunk_head(out, ZLIB_HEADER_SIZE + 5 * blocks + size + 4, "IDAT");
    writer_put(out, "\x78\1", ZLIB_HEADER_SIZE);
    while (size > 0 && stream.avail_out == 0 && !out->failed) {
        const uint32_t piece = (uint32_t)size_min(size, STORED_BLOCK_SIZE);
        size -= piece;
        writer_u8(out, size == 0);
        writer_u32(out, piece | ~piece << 16);
        writer_zeros(out, piece);
        stream.next_out = out->failed ? NULL : out->data + out->size - piece;
        stream.avail_out = piece;
        inflate(&stream, Z_SYNC_FLUSH);
    }
    writer_zeros(out, 8); /* two checksums, which stb_image passes over */
    inflateEnd(&stream);
    return stream.avail_out == 0;
}

bool image_unpack_png(Bytes file, int width, int height, Writer *out, Error *error)
{
    Writer packed = {0};
    const size_t size = png_unpacked_size(file, width, height);
    const bool whole = sort_png_chunks(file, out, &packed) &&
                       packed.size > ZLIB_HEADER_SIZE + size / DEFLATE_MAX_RATIO &&
                       store_unpacked(writer_bytes(&packed), size, out);
    write_chunk_head(out, 0, "IEND");
    writer_zeros(out, 4);
    const bool had_room = !packed.failed && !out->failed;
    writer_free(&packed);
    if (!had_room)
        return error_out_of_memory(error);
    return whole || error_set(error, ERROR_FORMAT, "its PNG data is faulty or cut off");
}
