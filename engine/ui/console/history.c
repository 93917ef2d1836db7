#include "engine/ui/console/history.h"

#include "engine/base/encoding.h"
#include "engine/base/lines.h"
#include "engine/base/text.h"
#include "engine/base/writer.h"
#include "engine/files/disk.h"

#include <stdlib.h>
#include <string.h>

static void forget(History *history, size_t index)
{
    free(history->items[index]);
    array_remove(history, index, 1);
}

void history_add(History *history, const char *line)
{
    if (!line[strspn(line, " ")])
        return;
    for (size_t i = history->count; i-- > 0;)
        if (text_equal(history->items[i], line))
            forget(history, i);
    if (history->count == HISTORY_LIMIT)
        forget(history, 0);
    char *copy = text_duplicate(line);
    if (copy && !array_push(history, copy))
        free(copy);
}

bool history_load(History *history, const char *folder, Error *error)
{
    char path[PATH_SIZE];
    if (!folder[0] || !path_join(path, sizeof path, folder, HISTORY_FILE_NAME) || !disk_stat(path, NULL))
        return true;
    Arena arena = {0};
    Bytes file;
    const bool was_read = disk_read(path, &arena, &file, error);
    char *text = was_read ? encoding_file_text(file, &arena, error) : NULL;
    const bool loaded = text || (was_read && error_in(error, "%s", path));
    while (text && *text)
        history_add(history, lines_cut(&text));
    arena_free(&arena);
    return loaded;
}

bool history_store(const char *line, const char *folder, Error *error)
{
    char path[PATH_SIZE];
    if (!folder[0] || !path_join(path, sizeof path, folder, HISTORY_FILE_NAME))
        return true;
    FILE *lock = disk_lock(folder);
    History history = {0};
    const bool loaded = history_load(&history, folder, error);
    history_add(&history, line);
    Writer out = {0};
    for (size_t i = 0; i < history.count; i++)
        if (!text_find_fold(history.items[i], HISTORY_SECRET))
            writer_format(&out, "%s\n", history.items[i]);
    const bool saved =
        loaded && (out.failed ? error_out_of_memory(error) : disk_write(path, writer_bytes(&out), error));
    writer_free(&out);
    history_free(&history);
    disk_unlock(lock);
    return saved;
}

void history_free(History *history)
{
    for (size_t i = 0; i < history->count; i++)
        free(history->items[i]);
    array_free(history);
}
