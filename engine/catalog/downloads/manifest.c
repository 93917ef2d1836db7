#include "engine/catalog/downloads/manifest.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/base/writer.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"

#include <inttypes.h>
#include <stdlib.h>

static bool read_line(Manifest *manifest, char *line)
{
    char *value = line + strcspn(line, " ");
    if (*value)
        *value++ = '\0';
    if (text_equal(line, "download"))
        text_copy(manifest->download, sizeof manifest->download, value);
    if (text_equal(line, "release"))
        text_copy(manifest->release, sizeof manifest->release, value);
    manifest->is_incomplete |= text_equal(line, "incomplete");
    if (text_equal(line, "base"))
        text_copy(manifest->base, sizeof manifest->base, value);
    if (!text_equal(line, "file"))
        return true;
    ManifestFile file = {.checksum = (uint32_t)strtoul(value, &value, 16)};
    file.size = strtoull(value, &value, 10);
    file.name = value + (*value == ' ');
    return !files_name_is_safe(file.name) || array_push(&manifest->files, file);
}

bool manifest_read(Manifest *manifest, const char *folder, Arena *arena, Error *error)
{
    char path[PATH_SIZE];
    Bytes file;
    if (!path_join(path, sizeof path, folder, RECORD_FILE) || !disk_stat(path, NULL))
        return true;
    if (!disk_read(path, arena, &file, error))
        return false;
    char *text = encoding_file_text(file, arena, error);
    if (!text)
        return error_in(error, "%s", path);
    while (text && *text)
        if (!read_line(manifest, lines_cut(&text)))
            text = NULL;
    return text || error_out_of_memory(error);
}

Manifest manifest_read_head(const char *folder)
{
    Manifest manifest = {0};
    char path[PATH_SIZE], head[4 * NAME_SIZE];
    Error unread;
    FILE *file = path_join(path, sizeof path, folder, RECORD_FILE) ? disk_open(path, "rb", &unread) : NULL;
    if (!file)
        return manifest;
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    fclose(file);
    for (char *text = encoding_normalise_newlines(head); *text && !text_starts(text, "file ");)
        read_line(&manifest, lines_cut(&text));
    return manifest;
}

bool manifest_write(const Manifest *manifest, const char *folder, Error *error)
{
    Writer out = {0};
    char path[PATH_SIZE];
    writer_format(&out, "download %.*s\n", (int)strcspn(manifest->download, "\r\n"), manifest->download);
    if (*manifest->release)
        writer_format(&out, "release %s\n", manifest->release);
    if (manifest->is_incomplete)
        writer_format(&out, "incomplete\n");
    if (*manifest->base)
        writer_format(&out, "base %s\n", manifest->base);
    for (const ManifestFile *file = manifest->files.items; file && file < manifest->files.items + manifest->files.count;
         file++)
        writer_format(&out, "file %08" PRIx32 " %" PRIu64 " %s\n", file->checksum, file->size, file->name);
    path_join(path, sizeof path, folder, RECORD_FILE);
    const bool written = out.failed ? error_out_of_memory(error) : disk_write(path, writer_bytes(&out), error);
    writer_free(&out);
    return written;
}

bool manifest_same_files(const Manifest *a, const Manifest *b)
{
    bool same = a->files.count == b->files.count;
    for (size_t i = 0; same && i < a->files.count; i++) {
        const ManifestFile *one = &a->files.items[i], *other = &b->files.items[i];
        same = one->checksum == other->checksum && one->size == other->size && text_equal_fold(one->name, other->name);
    }
    return same;
}

void manifest_free(Manifest *manifest)
{
    array_free(&manifest->files);
    *manifest = (Manifest){0};
}
