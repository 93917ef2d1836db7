#include "engine/base/reader.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/files/disk.h"

#include <stdlib.h>
#include <zlib.h>

/* The signature and the IHDR chunk. */
enum { PNG_HEADER_BYTES = 33, PNG_SIZE_AT = 16 };

/* A tEXt chunk, with its length and its CRC. */
static const char mark[] = "\0\0\0\x0FtEXtSoftware\0Sconce\xD7\x90\x84\x93";
enum { MARK_BYTES = sizeof mark - 1 };

/* A row starts with its filter, which is none. */
enum { ROW_BYTES = 1 + 3 * THUMBNAIL_WIDTH, ROWS_BYTES = ROW_BYTES * THUMBNAIL_HEIGHT };

static const uint8_t size[] = {0, 0, THUMBNAIL_WIDTH >> 8, THUMBNAIL_WIDTH & 255, 0, 0, 0, THUMBNAIL_HEIGHT};

static void write_big_endian(uLong number, Writer *png)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        writer_u8(png, (uint32_t)(number >> shift));
}

static void write_chunk(const char kind[4], const uint8_t *data, uInt data_size, Writer *png)
{
    write_big_endian(data_size, png);
    writer_put(png, kind, 4);
    writer_put(png, data, data_size);
    write_big_endian(crc32(crc32(0, (const Bytef *)kind, 4), data, data_size), png);
}

/* Compressing the picture would about halve it, and take longer than all the rest of a save. */
bool thumbnail_encode(const uint8_t *pixels, Writer *png)
{
    uLongf stored_size = compressBound(ROWS_BYTES);
    uint8_t *rows = calloc(1, ROWS_BYTES + stored_size);
    if (!rows)
        return false;
    for (size_t y = 0; y < THUMBNAIL_HEIGHT; y++)
        for (size_t x = 0; x < THUMBNAIL_WIDTH; x++, pixels += 4)
            memcpy(rows + y * ROW_BYTES + 1 + 3 * x, pixels, 3);
    const bool is_stored = compress2(rows + ROWS_BYTES, &stored_size, rows, ROWS_BYTES, Z_NO_COMPRESSION) == Z_OK;

    enum { BITS_A_CHANNEL = 8, RGB = 2 };
    uint8_t header[13] = {[sizeof size] = BITS_A_CHANNEL, RGB};
    memcpy(header, size, sizeof size);
    writer_put(png, "\x89PNG\r\n\x1A\n", 8);
    write_chunk("IHDR", header, sizeof header, png);
    writer_put(png, mark, MARK_BYTES);
    write_chunk("IDAT", rows + ROWS_BYTES, (uInt)stored_size, png);
    write_chunk("IEND", rows, 0, png);
    free(rows);
    return is_stored && !png->failed;
}

bool thumbnail_path(const char *save_path, char path[PATH_SIZE])
{
    enum { WRITTEN_TOGETHER_SECONDS = 10 };
    char folder[PATH_SIZE], leaf[NAME_SIZE];
    DiskInfo picture, save;
    path_folder(folder, sizeof folder, save_path);
    path_with_extension(leaf, sizeof leaf, path_leaf(save_path), ".png");
    /* A picture is not synced to the disk, so a power cut may leave it empty. */
    if (!disk_resolve(path, folder, leaf) || !disk_stat(path, &picture) || picture.size == 0)
        return *path;

    uint8_t head[PNG_HEADER_BYTES + MARK_BYTES];
    Error ignored;
    FILE *file = disk_open(path, "rb", &ignored);
    const bool was_read = file && fread(head, 1, sizeof head, file) == sizeof head;
    if (file)
        fclose(file);
    if (!was_read || memcmp(head + PNG_SIZE_AT, size, sizeof size) != 0)
        return false;
    /* Release 0.1.0 left no mark, but wrote the picture just after the save. */
    return memcmp(head + PNG_HEADER_BYTES, mark, MARK_BYTES) == 0 ||
           (disk_stat(save_path, &save) && !disk_is_older(picture, save) &&
            picture.modified <= save.modified + WRITTEN_TOGETHER_SECONDS);
}
