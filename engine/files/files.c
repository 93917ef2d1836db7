#include "engine/files/files.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/file_cache.h"
#include "engine/files/index.h"

#include <stdlib.h>
#include <string.h>

struct Files {
    Log log;
    Index index;
    Index overlay;    /* an entry with no path hides its name */
    FileCache *cache; /* NULL unless files are being watched */
    char language[NAME_SIZE];
};

Files *files_create(Log log)
{
    Files *files = calloc(1, sizeof *files);
    if (files)
        files->log = log;
    return files;
}

void files_destroy(Files *files)
{
    if (!files)
        return;
    index_free(&files->index);
    index_free(&files->overlay);
    free(files);
}

void files_set_language(Files *files, const char *language)
{
    text_copy(files->language, sizeof files->language, language ? language : "");
}

const char *files_language(const Files *files)
{
    return files->language[0] ? files->language : "english";
}

const Log *files_log(const Files *files)
{
    return &files->log;
}

static bool replace_index(Files *files, const SearchPath *path, const Log *log, Error *error)
{
    Index fresh = {0};
    const bool built = index_build(&fresh, path, log, error);
    for (size_t i = 0; built && i < files->index.entries.count; i++) {
        const IndexEntry *old = &files->index.entries.items[i];
        IndexEntry *entry = old->is_known ? index_find(&fresh, old->location.name) : NULL;
        if (entry)
            entry->is_known = true;
    }
    index_free(built ? &files->index : &fresh);
    if (built)
        files->index = fresh;
    return built;
}

bool files_mount(Files *files, const SearchPath *path, Error *error)
{
    const bool mounted = replace_index(files, path, &files->log, error);
    if (mounted)
        files_clear_overlay(files);
    if (mounted && files->cache)
        file_cache_clear(files->cache);
    return mounted;
}

void files_use_cache(Files *files, FileCache *cache)
{
    files->cache = cache;
}

bool files_refresh(Files *files, Error *error)
{
    const Log warned_at_mount = {0};
    return !files->index.path.game_count || replace_index(files, &files->index.path, &warned_at_mount, error);
}

bool files_update(Files *files, Error *error)
{
    return index_update(&files->index) || files_refresh(files, error);
}

bool files_add_game(Files *files, const char *game, const Location *locations, size_t count)
{
    return index_add_game(&files->index, game, locations, count);
}

bool files_add_to_overlay(Files *files, const char *name, const char *path)
{
    DiskInfo info;
    const char *kept = arena_copy_text(&files->overlay.arena, path);
    /* The file is read as a pack that holds nothing else, since its name on disk is another. */
    return kept && disk_stat(path, &info) &&
           index_insert(&files->overlay, (IndexEntry){{LOCATION_PAK, kept, name, info.size},
                                                      info.modified,
                                                      .nanoseconds = info.nanoseconds ^ text_hash(path, false)});
}

bool files_hide(Files *files, const char *name)
{
    return index_find(&files->overlay, name) || index_insert(&files->overlay, (IndexEntry){.location.name = name});
}

void files_clear_overlay(Files *files)
{
    if (files->overlay.entries.count || files->overlay.arena.blocks)
        index_free(&files->overlay);
}

static IndexEntry *find_in_overlay(const Files *files, const char *name)
{
    return files->overlay.entries.count ? index_find(&files->overlay, name) : NULL;
}

bool files_overlay_has(const Files *files, const char *name)
{
    const IndexEntry *entry = find_in_overlay(files, name);
    return entry && entry->location.path;
}

static IndexEntry *find_entry(const Files *files, const char *name)
{
    IndexEntry *entry = find_in_overlay(files, name);
    return !entry ? index_find(&files->index, name) : entry->location.path ? entry : NULL;
}

static FileInfo describe(IndexEntry *entry)
{
    atomic_store_explicit(&entry->is_known, true, memory_order_relaxed);
    const Location *location = &entry->location;
    return (FileInfo){(size_t)location->size,           entry->game,     location->path,
                      location->kind != LOCATION_LOOSE, entry->modified, entry->nanoseconds};
}

uint64_t files_stamp(const FileInfo *info)
{
    const uint64_t parts[] = {info->size, info->game, (uint64_t)info->modified, info->nanoseconds};
    uint64_t stamp = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        stamp = (stamp ^ parts[i]) * 0x9E3779B97F4A7C15U + 1;
    return stamp;
}

static const CachedFile *find_copy(const Files *files, const char *name)
{
    if (!files->cache || find_in_overlay(files, name))
        return NULL;
    const IndexEntry *entry = index_find(&files->index, name);
    return file_cache_find(files->cache, entry ? entry->location.name : name);
}

bool files_find(const Files *files, const char *name, FileInfo *info)
{
    const CachedFile *copy = find_copy(files, name);
    if (copy && copy->bytes.data && info)
        *info = copy->info;
    if (copy)
        return copy->bytes.data != NULL;
    IndexEntry *entry = find_entry(files, name);
    if (entry && info)
        *info = describe(entry);
    return entry != NULL;
}

static const Location *locate(const Files *files, const char *name, Error *error)
{
    const IndexEntry *entry = find_entry(files, name);
    if (!entry)
        error_write(error, ERROR_MISSING, "%s: no such file", name);
    return entry ? &entry->location : NULL;
}

static bool read_copy(const CachedFile *copy, size_t offset, size_t size, Arena *arena, Bytes *bytes, Error *error)
{
    if (!copy->bytes.data)
        return error_set(error, ERROR_MISSING, "%s: is faulty, and there is no older one", copy->name);
    offset = size_min(offset, copy->bytes.size);
    size = size_min(size, copy->bytes.size - offset);
    uint8_t *data = arena_alloc(arena, size + 1, 1);
    if (!data)
        return error_out_of_memory(error);
    *bytes = (Bytes){memcpy(data, copy->bytes.data + offset, size), size};
    return true;
}

bool files_read_part(const Files *files, const char *name, size_t offset, size_t size, Arena *arena, Bytes *bytes,
                     Error *error)
{
    const CachedFile *copy = find_copy(files, name);
    if (copy)
        return read_copy(copy, offset, size, arena, bytes, error);
    const Location *location = locate(files, name, error);
    if (!location || !location_read(location, offset, size, arena, bytes, error))
        return false;
    if (files->cache && offset == 0 && bytes->size < size && files->cache->wants(location->name) &&
        !find_in_overlay(files, name))
        file_cache_add(files->cache, location->name, describe(index_find(&files->index, name)), *bytes);
    return true;
}

bool files_read(const Files *files, const char *name, Arena *arena, Bytes *bytes, Error *error)
{
    return files_read_part(files, name, 0, SIZE_MAX, arena, bytes, error);
}

const Location *files_locate(const Files *files, const char *name)
{
    Error ignored;
    return locate(files, name, &ignored);
}

FileStream *stream_open(const Files *files, const char *name, Error *error)
{
    const Location *location = locate(files, name, error);
    return location ? location_open(location, error) : NULL;
}

/* The next file from `*at` on whose name starts with `prefix`, or NULL. */
static IndexEntry *next_with_prefix(const Index *index, const char *prefix, size_t *at)
{
    while (*at < index->sorted.count && text_starts_fold(index->sorted.items[*at].name, prefix)) {
        IndexEntry *entry = &index->entries.items[index->sorted.items[(*at)++].value];
        if (!entry->removed)
            return entry;
    }
    return NULL;
}

bool files_has_prefix(const Files *files, const char *prefix)
{
    char plain[NAME_SIZE];
    if (!path_with_plain_slashes(plain, sizeof plain, prefix))
        return false;
    size_t at = index_lower_bound(&files->index, plain), in_overlay = index_lower_bound(&files->overlay, plain);
    return next_with_prefix(&files->index, plain, &at) || next_with_prefix(&files->overlay, plain, &in_overlay);
}

bool files_has_folder(const Files *files, const char *folder)
{
    char prefix[NAME_SIZE];
    return path_join(prefix, sizeof prefix, folder, "") && files_has_prefix(files, prefix);
}

void files_list(const Files *files, const char *prefix, const char *suffix,
                void (*visit)(void *user, const char *name, const FileInfo *info), void *user)
{
    size_t at = index_lower_bound(&files->index, prefix);
    for (IndexEntry *entry; (entry = next_with_prefix(&files->index, prefix, &at)) != NULL;) {
        if (!text_ends_fold(entry->location.name, suffix))
            continue;
        const FileInfo info = describe(entry);
        visit(user, entry->location.name, &info);
    }
}

const SearchPath *files_search_path(const Files *files)
{
    return &files->index.path;
}

void files_list_sources(const Files *files, void (*visit)(void *user, const FileInfo *info), void *user)
{
    for (size_t i = files->index.sources.count; i-- > 0;)
        visit(user, &files->index.sources.items[i]);
}

void files_list_mods(const Files *files, char *out, size_t size)
{
    const SearchPath *path = &files->index.path;
    out[0] = '\0';
    for (size_t i = 1; i < path->game_count; i++) {
        text_append(out, size, i > 1 ? ";" : "");
        text_append(out, size, path_leaf(path->games[i]));
    }
}

bool files_has_game(const Files *files, const char *game)
{
    const SearchPath *path = &files->index.path;
    for (size_t i = 0; i < path->game_count; i++)
        if (text_equal_fold(path->games[i], game))
            return true;
    return false;
}

const char *files_game(const Files *files)
{
    const SearchPath *path = &files->index.path;
    return path->game_count ? path->games[path->game_count - 1] : "";
}

const char *files_write_folder(const Files *files)
{
    return files->index.write_folder ? files->index.write_folder : "";
}

/* Windows opens a device for these, in any folder and with any extension. */
static bool names_a_device(const char *part)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    size_t length = strcspn(part, "./");
    while (length && part[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (length == strlen(devices[i]) && text_starts_fold(part, devices[i]))
            return true;
    const bool port = text_starts_fold(part, "com") || text_starts_fold(part, "lpt");
    const bool superscript = port && length == 5 && part[3] == '\xC2';
    return superscript || (port && length == 4 && part[3] >= '0' && part[3] <= '9');
}

bool files_name_is_safe(const char *name)
{
    if (strlen(name) >= NAME_SIZE)
        return false;
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at < ' ' || strchr("\\:*?\"<>|\x7F", *at))
            return false;
    for (const char *part = name;; part++) {
        const size_t length = strcspn(part, "/");
        /* Windows drops a last dot or space. A first dot hides the file, which the index then passes over. */
        if (!length || part[0] == '.' || part[length - 1] == '.' || part[length - 1] == ' ' || names_a_device(part))
            return false;
        part += length;
        if (!*part)
            return true;
    }
}

bool files_write_path(const Files *files, const char *name, char path[PATH_SIZE], Error *error)
{
    if (!files_name_is_safe(name))
        return error_set(error, ERROR_FORMAT, "%s: is not a plain name inside the game's folder", name);
    if (!*files_write_folder(files))
        return error_set(error, ERROR_SYSTEM, "%s: there is no folder to write to", name);
    disk_resolve(path, files->index.write_folder, name);
    return *path || error_set(error, ERROR_LIMIT, "%s: the path is too long", name);
}

void files_notice(Files *files, const char *name)
{
    char path[PATH_SIZE];
    Error ignored;
    DiskInfo info;
    if (!files_write_path(files, name, path, &ignored))
        return;
    Index *index = &files->index;
    IndexEntry *old = index_find(index, name);
    if (!disk_stat(path, &info) || info.is_folder) {
        if (old && old->location.kind == LOCATION_LOOSE && text_equal(old->location.path, index->write_folder))
            index_remove(index, old);
        return;
    }
    const Location location = {LOCATION_LOOSE, index->write_folder, path + strlen(path) - strlen(name), info.size};
    const IndexEntry entry = {location,         info.modified, (uint32_t)index->path.game_count - 1,
                              info.nanoseconds, UINT32_MAX,    .is_known = true};
    if (!index_insert(index, entry))
        log_warning(&files->log, "%s: out of memory for the list of files", name);
}

bool files_write(Files *files, const char *name, Bytes bytes, Error *error)
{
    char path[PATH_SIZE];
    if (!files_write_path(files, name, path, error) || !disk_write(path, bytes, error))
        return false;
    files_notice(files, name);
    return true;
}

bool files_put_aside(Files *files, const char *name, const Log *log, Error *error)
{
    enum { MAX_KEPT = 9999 };
    char path[PATH_SIZE], stem[NAME_SIZE], kept[NAME_SIZE], aside[PATH_SIZE];
    if (!files_write_path(files, name, path, error))
        return false;
    if (!disk_stat(path, NULL) || disk_is_folder(path))
        return true;
    path_with_extension(stem, sizeof stem, name, "");
    for (int number = 1;
         number <= MAX_KEPT && text_format(kept, sizeof kept, "%s_old%d%s", stem, number, path_extension(name));
         number++) {
        if (!files_write_path(files, kept, aside, error))
            return false;
        if (disk_stat(aside, NULL))
            continue;
        if (!disk_rename(path, aside, error))
            return false;
        files_notice(files, kept);
        log_info(log, "The earlier %s is now %s", name, kept);
        return true;
    }
    return error_set(error, ERROR_LIMIT, "%s: there is no name to keep the earlier one under", name);
}

bool files_remove(Files *files, const char *name, Error *error)
{
    char path[PATH_SIZE];
    if (!files_write_path(files, name, path, error) || !disk_remove(path, error))
        return false;
    files_notice(files, name);
    return true;
}
