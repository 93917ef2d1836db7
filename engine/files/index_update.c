/* Brings an index up to date at a cost that follows the number of folders, and not of files. A folder's time changes
 * when a file in it comes, goes or is renamed, but not when one is written over. */
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/files/index.h"

#include <string.h>
#include <time.h>

enum { COARSEST_CLOCK_SECONDS = 2 }; /* FAT's */
enum { MOST_INSERTED = 1000 };       /* past so many, sorting all the names again is quicker */

void index_describe_folder(IndexFolder *folder, const DiskInfo *info, const DiskListing *listing)
{
    folder->info = *info;
    folder->is_settled = info->modified < (int64_t)time(NULL) - COARSEST_CLOCK_SECONDS;
    folder->outline = 0;
    for (size_t i = 0; i < listing->count; i++) {
        const char *name = listing->entries[i].name;
        const bool is_pack = !*folder->name && (text_ends_fold(name, ".pak") || text_ends_fold(name, ".pk3"));
        if (*name != '.' && (listing->entries[i].info.is_folder || is_pack))
            for (const char *at = name; at == name || at[-1]; at++)
                folder->outline = (folder->outline ^ (uint8_t)*at) * 0x9E3779B97F4A7C15U + 1;
    }
}

static bool is_same(DiskInfo a, DiskInfo b)
{
    return a.is_folder == b.is_folder && a.size == b.size && a.modified == b.modified && a.nanoseconds == b.nanoseconds;
}

static void look_again(Index *index, IndexEntry *entry)
{
    char path[PATH_SIZE];
    DiskInfo info;
    if (entry->removed || entry->location.kind != LOCATION_LOOSE)
        return;
    if (path_join(path, sizeof path, entry->location.path, entry->location.name) && disk_stat(path, &info) &&
        !info.is_folder) {
        entry->location.size = info.size;
        entry->modified = info.modified;
        entry->nanoseconds = info.nanoseconds;
    } else {
        index_remove(index, entry);
    }
}

/* The first place in `sorted` after all that lies in the folder whose name ends at `slash`. */
static size_t skip_folder(const Index *index, const char *name, const char *slash)
{
    char after[NAME_SIZE];
    return text_format(after, sizeof after, "%.*s%c", (int)(slash - name), name, '/' + 1)
               ? index_lower_bound(index, after)
               : 0;
}

static void drop_missing_files(Index *index, const IndexFolder *folder)
{
    char prefix[NAME_SIZE + 1];
    text_format(prefix, sizeof prefix, "%s%s", folder->name, *folder->name ? "/" : "");
    const size_t length = strlen(prefix);
    for (size_t at = index_lower_bound(index, prefix);
         at < index->sorted.count && text_starts_fold(index->sorted.items[at].name, prefix);) {
        IndexEntry *entry = &index->entries.items[index->sorted.items[at].value];
        const char *slash = strchr(entry->location.name + length, '/');
        at = slash ? size_max(skip_folder(index, entry->location.name, slash), at + 1) : at + 1;
        if (!slash && entry->source == folder->source)
            look_again(index, entry);
    }
}

static bool add_file(Index *index, const IndexFolder *folder, const DiskEntry *file, size_t *inserted)
{
    char name[NAME_SIZE];
    if (file->info.is_folder || file->name[0] == '.' || !path_join(name, sizeof name, folder->name, file->name))
        return true;
    FileInfo *source = &index->sources.items[folder->source];
    IndexEntry *old = index_find(index, name);
    if (old && old->location.kind == LOCATION_LOOSE && text_equal(old->location.path, source->source) &&
        text_equal(old->location.name, name))
        return true;
    if (old && old->source >= folder->source) {
        old->covers = true;
        return true;
    }
    const Location location = {LOCATION_LOOSE, source->source, name, file->info.size};
    return ++*inserted <= MOST_INSERTED &&
           index_insert(index, (IndexEntry){location, file->info.modified, (uint32_t)source->game,
                                            file->info.nanoseconds, folder->source});
}

static bool update_folder(Index *index, IndexFolder *folder, size_t *inserted)
{
    char path[PATH_SIZE];
    DiskInfo info;
    const char *root = index->sources.items[folder->source].source;
    if (!(*folder->name ? path_join(path, sizeof path, root, folder->name) : text_copy(path, sizeof path, root)) ||
        !disk_stat(path, &info))
        return false;
    if (folder->is_settled && is_same(info, folder->info))
        return true;

    Arena scratch = {0};
    DiskListing listing;
    Error ignored;
    const uint64_t outline = folder->outline;
    bool updated = !folder->is_other_game && disk_list(path, &scratch, &listing, &ignored);
    if (updated) {
        index_describe_folder(folder, &info, &listing);
        drop_missing_files(index, folder);
        updated = folder->outline == outline;
    }
    for (size_t i = 0; updated && i < listing.count; i++)
        updated = add_file(index, folder, &listing.entries[i], inserted);
    arena_free(&scratch);
    return updated;
}

bool index_update(Index *index)
{
    for (size_t i = 0; !index->needs_build && i < index->landmarks.count; i++) {
        DiskInfo info = {0};
        disk_stat(index->landmarks.items[i].path, &info);
        index->needs_build = !is_same(info, index->landmarks.items[i].info);
    }
    size_t inserted = 0;
    for (size_t i = 0; !index->needs_build && i < index->folders.count; i++)
        if (!update_folder(index, &index->folders.items[i], &inserted))
            index->needs_build = true;
    for (size_t i = 0; !index->needs_build && i < index->entries.count; i++)
        if (index->entries.items[i].is_known)
            look_again(index, &index->entries.items[i]);
    return !index->needs_build;
}
