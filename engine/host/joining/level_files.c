#include "engine/host/joining/level_files.h"

#include "engine/base/text.h"
#include "engine/host/joining/download_cache.h"
#include "engine/qclib/qclib.h"

bool level_files_may_ask_for(const LevelFiles *level, const char *name)
{
    /* DarkPlaces would take a semicolon or a dollar sign for part of the command. */
    return level->may_download && files_name_is_safe(name) && !strpbrk(name, ";$") &&
           download_kind(name) != DOWNLOAD_FORBIDDEN && !name_map_find(&level->refused, name, NULL);
}

bool level_files_lacks_image(const LevelFiles *level, const char *name)
{
    char stem[NAME_SIZE];
    return path_with_extension(stem, sizeof stem, name, ".") && !files_has_prefix(level->files, stem);
}

bool level_files_is_servers_program(const LevelFiles *level, Bytes program)
{
    const ServerOffer *offer = &level->offer;
    if (offer->has_lists)
        return text_equal(content_hash(program).text, offer->program_hash.text);
    return program.size == offer->program_size && qclib_file_checksum(program) == offer->program_checksum;
}

static bool wants_program(const LevelFiles *level)
{
    if (!level->offer.program_hash.text[0] && level->offer.program_size == 0)
        return false;
    Arena arena = {0};
    Bytes own;
    Error absent;
    const bool has_it =
        files_read(level->files, DOWNLOAD_PROGRAM, &arena, &own, &absent) && level_files_is_servers_program(level, own);
    arena_free(&arena);
    return !has_it;
}

static bool add_to_overlay(LevelFiles *level, const char *name, const char *path)
{
    if (download_kind(name) != DOWNLOAD_PICTURE)
        return files_add_to_overlay(level->files, name, path);
    char folder[NAME_SIZE], place[NAME_SIZE];
    download_picture_folder(level->offer.program_hash, folder);
    return path_join(place, sizeof place, folder, name) && files_add_to_overlay(level->files, place, path);
}

bool level_files_use(LevelFiles *level, const char *name, ContentHash key)
{
    char path[PATH_SIZE];
    if (!download_cache_path(*level->user_root, key, path))
        return false;
    download_cache_touch(path);
    if (!add_to_overlay(level, name, path))
        return false;
    if (download_kind(name) == DOWNLOAD_CLIENT_CODE)
        level->program_state = PROGRAM_DOWNLOADED;
    if (text_equal_fold(name, level->map))
        level->map_state = MAP_DOWNLOADED;
    return true;
}

bool level_files_store(LevelFiles *level, const char *name, ContentHash key, Bytes bytes, Error *error)
{
    char path[PATH_SIZE];
    download_cache_path(*level->user_root, key, path);
    level->received_bytes += bytes.size;
    level->received_files++;
    if (download_cache_store(path, name, bytes, error) &&
        (level_files_use(level, name, key) || error_out_of_memory(error)))
        return true;
    error_prepend(error, "%s, from the server", name);
    if (text_equal_fold(name, level->map))
        return false;
    level->has_warned_of_program |= download_kind(name) == DOWNLOAD_CLIENT_CODE;
    log_warning(&level->log, "%s", error->text);
    return true;
}

static void note_if_missing(LevelFiles *level, const char *folder, const char *name)
{
    char path[NAME_SIZE], other[NAME_SIZE];
    if (level->missing.count == DOWNLOAD_MOST_FILES || !path_join(path, sizeof path, folder, name) ||
        !path_with_plain_slashes(path, sizeof path, path) || files_find(level->files, path, NULL) ||
        (*folder && assets_find_sound(level->files, name, other)) || !level_files_may_ask_for(level, path) ||
        download_kind(path) != (*folder ? DOWNLOAD_SOUND : DOWNLOAD_MODEL))
        return;
    const char *kept = arena_copy_text(&level->arena, path);
    if (kept)
        (void)array_push(&level->missing, kept);
}

static void read_names(LevelFiles *level, Bytes names)
{
    Reader in = reader_over(names);
    const char *map = arena_copy_text(&level->arena, reader_text(&in));
    level->map = map ? map : "";
    size_t submodels = 1;
    for (const char *name; *level->map && *(name = reader_text(&in));) {
        submodels += name[0] == '*';
        level->submodels = name[0] == '*' ? 0 : submodels;
        note_if_missing(level, "", name);
    }
    for (const char *name; *(name = reader_text(&in));)
        note_if_missing(level, "sound", name);
}

static void forget_level(LevelFiles *level)
{
    files_clear_overlay(level->files);
    array_free(&level->missing);
    array_free(&level->wanted);
    arena_free(&level->arena);
    level->submodels = level->next = level->received_bytes = level->received_files = 0;
    level->used_bytes = level->settled = 0;
    level->is_in_play = false;
    level->step = NULL;
    level->map = level->subject = "";
}

void level_files_begin(LevelFiles *level, const ServerOffer *offer, Bytes names, bool may_download)
{
    forget_level(level);
    file_transfer_abandon(&level->transfer);
    level->offer = *offer;
    level->transfer.selective = offer->has_lists;
    level->may_download = may_download && offer->download_version > 0 && *level->user_root;
    read_names(level, names);
    level->has_own_map = files_find(level->files, level->map, NULL);
    level->map_state = level->has_own_map ? MAP_OWN : MAP_MISSING;
    level->program_state = wants_program(level) ? PROGRAM_WANTED : PROGRAM_OWN;
    level->step = offer->has_lists ? listed_files_start : named_files_start;
    level->subject = "the level's files";
}

/* What the player has beside a map of that name was made for another map. */
static bool hide_sidecars(LevelFiles *level, Error *error)
{
    static const char *const extensions[] = {".lit", ".lux", ".ent", ".vis"};
    char name[NAME_SIZE];
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_with_extension(name, sizeof name, level->map, extensions[i]) && !files_hide(level->files, name))
            return error_out_of_memory(error);
    return true;
}

static void report(const LevelFiles *level)
{
    char size[32];
    text_format_bytes(size, sizeof size, level->received_bytes);
    if (level->received_files)
        log_info(&level->log, "Downloaded %zu file%s, %s", level->received_files, level->received_files > 1 ? "s" : "",
                 size);
}

static const char *why_not_downloaded(const LevelFiles *level)
{
    return level->may_download || !level->offer.download_version ? "the server does not offer it"
           : *level->user_root                                   ? "cl_downloads is 0"
                                                                 : "there is no user folder to download it to";
}

static LevelFilesStatus conclude(LevelFiles *level, Error *error)
{
    report(level);
    if (level->program_state == PROGRAM_WANTED && !level->has_warned_of_program)
        log_warning(&level->log, "%s: %s, and %s, so the view or the status bar may be wrong", DOWNLOAD_PROGRAM,
                    files_find(level->files, DOWNLOAD_PROGRAM, NULL) ? "yours is not the server's" : "no such file",
                    why_not_downloaded(level));
    level->has_warned_of_program |= level->program_state == PROGRAM_WANTED;
    level->is_in_play = true;
    level->settled = level->missing.count;
    if (level->map_state == MAP_DOWNLOADED && level->has_own_map)
        log_info(&level->log, "Your %s differs from the server's, which is used for this game", level->map);
    if (level->map_state == MAP_DOWNLOADED)
        return hide_sidecars(level, error) ? LEVEL_FILES_READY : LEVEL_FILES_FAILED;
    if (level->map_state != MAP_MISSING || !*level->map)
        return level->map_state == MAP_DIFFERENT ? LEVEL_FILES_WRONG_MAP : LEVEL_FILES_READY;
    error_write(error, ERROR_MISSING, "%s: no such file, and %s", level->map, why_not_downloaded(level));
    return LEVEL_FILES_FAILED;
}

static LevelFilesStatus run_steps(LevelFiles *level, Error *error)
{
    if (!file_transfer_update(&level->transfer, error)) {
        error_prepend(error, "%s", level->subject);
        return LEVEL_FILES_FAILED;
    }
    while (level->step && !file_transfer_is_busy(&level->transfer)) {
        LevelFilesStep *step = level->step;
        level->step = NULL;
        if (!step(level, error))
            return LEVEL_FILES_FAILED;
    }
    if (level->step)
        return LEVEL_FILES_BUSY;
    file_transfer_clear(&level->transfer);
    return LEVEL_FILES_READY;
}

LevelFilesStatus level_files_update(LevelFiles *level, Error *error)
{
    const LevelFilesStatus status = run_steps(level, error);
    return status == LEVEL_FILES_READY ? conclude(level, error) : status;
}

void level_files_add_late(LevelFiles *level, const char *folder, const char *name)
{
    if (level->is_in_play && level->offer.has_lists)
        note_if_missing(level, folder, name);
}

LevelFilesStatus level_files_update_late(LevelFiles *level, Error *error)
{
    if (!level->is_in_play || (!level->step && level->settled == level->missing.count))
        return LEVEL_FILES_BUSY;
    if (!level->step) {
        level->wanted.count = level->received_bytes = level->received_files = 0;
        level->subject = level->missing.items[level->settled];
        level->next = level->settled;
        level->settled = level->missing.count;
        level->step = listed_files_ask;
    }
    const LevelFilesStatus status = run_steps(level, error);
    if (status == LEVEL_FILES_READY)
        report(level);
    return status;
}

void level_files_end(LevelFiles *level)
{
    forget_level(level);
    file_transfer_clear(&level->transfer);
    level->has_warned_of_program = false;
    name_map_free(&level->refused);
    arena_free(&level->refused_names);
}
