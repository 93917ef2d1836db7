#include "engine/client/demo/demo_file.h"

#include "engine/files/stream.h"

#include <stdlib.h>

/* Going back in a compressed file is slow, so one of an ordinary size is read whole. */
enum { WHOLE_FILE_BYTES = 64 << 20, WINDOW_BYTES = 4 << 20 };

typedef struct {
    DemoWindow window;
    FileStream *stream;
    Arena arena;
    uint8_t *room;
    size_t room_size;
} DemoFile;

static bool move_window(DemoWindow *window, uint64_t offset, size_t size)
{
    DemoFile *file = (DemoFile *)window;
    const size_t wanted = size_min(size_max(size, WINDOW_BYTES), (size_t)(window->file_size - offset));
    const bool overlaps = offset >= window->start && offset < window->start + window->bytes.size;
    const size_t kept = overlaps ? (size_t)(window->start + window->bytes.size - offset) : 0;
    if (kept)
        memmove(file->room, file->room + (offset - window->start), kept);
    window->start = offset;
    window->bytes.size = 0;
    if (wanted > file->room_size) {
        uint8_t *room = realloc(file->room, wanted);
        if (!room)
            return false;
        file->room = room;
        file->room_size = wanted;
    }
    if (!stream_seek(file->stream, (size_t)offset + kept))
        return false;
    window->bytes =
        (Bytes){file->room, kept + stream_read(file->stream, file->room + kept, wanted - size_min(kept, wanted))};
    return true;
}

DemoWindow *demo_file_open(const Files *files, const char *name, Error *error)
{
    DemoFile *file = calloc(1, sizeof *file);
    if (!file) {
        error_write(error, ERROR_MEMORY, "%s: out of memory", name);
        return NULL;
    }
    file->stream = stream_open(files, name, error);
    if (file->stream && stream_size(file->stream) > WHOLE_FILE_BYTES) {
        file->window = (DemoWindow){.file_size = stream_size(file->stream), .move = move_window};
        return &file->window;
    }
    Bytes whole;
    if (file->stream && files_read(files, name, &file->arena, &whole, error)) {
        stream_close(file->stream);
        file->stream = NULL;
        file->window = demo_window_over(whole);
        return &file->window;
    }
    demo_file_close(&file->window);
    return NULL;
}

void demo_file_close(DemoWindow *window)
{
    DemoFile *file = (DemoFile *)window;
    if (!file)
        return;
    stream_close(file->stream);
    arena_free(&file->arena);
    free(file->room);
    free(file);
}
