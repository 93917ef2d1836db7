#include "engine/base/reader.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/files/disk.h"

/* The signature and the IHDR chunk. */
enum { PNG_HEADER_BYTES = 33, PNG_SIZE_AT = 16 };

/* A tEXt chunk, with its length and its CRC. */
static const char mark[] = "\0\0\0\x0FtEXtSoftware\0Sconce\xD7\x90\x84\x93";
enum { MARK_BYTES = sizeof mark - 1 };

void thumbnail_mark(Writer *png)
{
    const size_t size = png->size;
    writer_zeros(png, MARK_BYTES);
    if (png->failed || size < PNG_HEADER_BYTES)
        return;
    memmove(png->data + PNG_HEADER_BYTES + MARK_BYTES, png->data + PNG_HEADER_BYTES, size - PNG_HEADER_BYTES);
    memcpy(png->data + PNG_HEADER_BYTES, mark, MARK_BYTES);
}

bool thumbnail_path(const char *save_path, char path[PATH_SIZE])
{
    static const uint8_t size[] = {0, 0, THUMBNAIL_WIDTH >> 8, THUMBNAIL_WIDTH & 255, 0, 0, 0, THUMBNAIL_HEIGHT};
    enum { WRITTEN_TOGETHER_SECONDS = 10 };
    char folder[PATH_SIZE], leaf[NAME_SIZE];
    DiskInfo picture, save;
    path_folder(folder, sizeof folder, save_path);
    path_with_extension(leaf, sizeof leaf, path_leaf(save_path), ".png");
    if (!disk_resolve(path, folder, leaf) || !disk_stat(path, &picture))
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
