/* Downloads from a Sconce server: its list of files, and then all that is wanted of them in one piece. The cache keeps
 * each under the hash of its bytes, so any server's copy serves for any other. */
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"
#include "engine/host/joining/download_cache.h"
#include "engine/host/joining/level_files.h"

static bool take_set(LevelFiles *level, Error *error)
{
    if (level->transfer.phase == TRANSFER_REFUSED)
        return true;
    Reader in = reader_over(file_transfer_bytes(&level->transfer));
    download_cache_make_room(*level->user_root, in.bytes.size, level->wanted.count);
    for (size_t i = 0; i < level->wanted.count; i++) {
        const ListedFile *file = &level->wanted.items[i];
        const Bytes bytes = {reader_take(&in, file->size), file->size};
        if (in.failed || !text_equal(content_hash(bytes).text, file->hash.text))
            return error_set(error, ERROR_MISMATCH, "%s: what came is not the file that the server listed", file->name);
        if (!level_files_store(level, file->name, file->hash, bytes, error))
            return false;
    }
    return true;
}

/* The cache is not flushed to the device, so a file may be damaged after a loss of power. */
static bool use_cached(LevelFiles *level, const ListedFile *file)
{
    char path[PATH_SIZE];
    Arena arena = {0};
    Bytes bytes;
    DiskInfo info;
    Error absent;
    const bool is_whole = download_cache_path(*level->user_root, file->hash, path) && disk_stat(path, &info) &&
                          info.size == file->size && disk_read(path, &arena, &bytes, &absent) &&
                          text_equal(content_hash(bytes).text, file->hash.text);
    arena_free(&arena);
    return is_whole && level_files_use(level, file->name, file->hash);
}

/* What is known so far in one reading of the list. */
typedef struct {
    NameMap lacking; /* by key_of */
    Arena keys;
    size_t sky_faces;
    bool takes_program; /* and so its art, which is listed after it */
    bool lacks_model;   /* the last one that was listed, and so its skins */
} Choice;

/* Only the base game's gives way. */
static bool lacks_wad(const LevelFiles *level)
{
    FileInfo info;
    return level->offer.has_own_wad && !level->is_in_play &&
           (!files_find(level->files, "gfx.wad", &info) || info.game == 0 ||
            file_is_sold_game(files_search_path(level->files)->games[info.game]));
}

static bool is_wanted_image(LevelFiles *level, Choice *choice, const char *name)
{
    if (download_kind(name) == DOWNLOAD_SKY)
        return !level->is_in_play && level_files_lacks_image(level, name) && ++choice->sky_faces <= SKYBOX_FACES;
    return choice->lacks_model && level_files_lacks_image(level, name);
}

/* A sound may be on offer in another format than the one that it is precached by, so it goes by its stem. */
static const char *key_of(Choice *choice, const char *name)
{
    char stem[NAME_SIZE];
    const char *kept = download_kind(name) == DOWNLOAD_SOUND && path_with_extension(stem, sizeof stem, name, "")
                           ? arena_copy_text(&choice->keys, stem)
                           : NULL;
    return kept ? kept : name;
}

/* The map comes first in the list, so its light follows it. */
static bool is_wanted(LevelFiles *level, Choice *choice, const ListedFile *file)
{
    static const char *const lights[] = {".lit", ".lux"};
    NameMap *lacking = &choice->lacking;
    const DownloadKind kind = download_kind(file->name);
    const bool is_for_program = file->is_for_program && choice->takes_program;
    const bool lacks = name_map_find(lacking, key_of(choice, file->name), NULL) ||
                       (is_for_program && !files_find(level->files, file->name, NULL));
    if (kind == DOWNLOAD_MODEL)
        choice->lacks_model = lacks;
    if (!level_files_may_ask_for(level, file->name) || file->size == 0 || file->size > DOWNLOAD_FILE_BYTES)
        return false;
    if (kind == DOWNLOAD_CLIENT_CODE) {
        const bool takes = !choice->takes_program && !level->is_in_play && level->program_state == PROGRAM_WANTED &&
                           text_equal(file->hash.text, level->offer.program_hash.text);
        choice->takes_program |= takes;
        return takes;
    }
    if (kind == DOWNLOAD_PICTURE)
        return is_for_program && level_files_lacks_image(level, file->name);
    if (kind == DOWNLOAD_WAD_PICTURE)
        return lacks_wad(level);
    if (kind == DOWNLOAD_SKY || kind == DOWNLOAD_SKIN)
        return is_wanted_image(level, choice, file->name);
    if (kind == DOWNLOAD_SKIN_LIST)
        return choice->lacks_model && !files_find(level->files, file->name, NULL);
    if (!lacks)
        return false;
    for (size_t i = 0; i < COUNT_OF(lights) && text_equal_fold(file->name, level->map); i++) {
        char *name = arena_alloc(&level->arena, NAME_SIZE, 1);
        if (name && path_with_extension(name, NAME_SIZE, level->map, lights[i]))
            name_map_set(lacking, name, 0);
    }
    return true;
}

static bool choose_files(LevelFiles *level, Choice *choice, char *letters, size_t *bytes, Error *error)
{
    Reader in = reader_over(file_transfer_bytes(&level->transfer));
    for (size_t i = 0; i < DOWNLOAD_MOST_FILES && reader_remaining(&in) > 0; i++) {
        ListedFile file = download_read_listed(&in);
        if (in.failed)
            return error_set(error, ERROR_FORMAT, "the server's list of files is malformed");
        if (!is_wanted(level, choice, &file))
            continue;
        level->used_bytes += file.size;
        if (level->used_bytes > DOWNLOAD_LEVEL_BYTES)
            return error_set(error, ERROR_LIMIT, "%s: with it, the level's downloads would pass the limit of %d MiB",
                             file.name, DOWNLOAD_LEVEL_BYTES >> 20);
        if (use_cached(level, &file))
            continue;
        file.name = arena_copy_text(&level->arena, file.name);
        if (!file.name || !array_push(&level->wanted, file))
            return error_out_of_memory(error);
        download_set_add(letters, i);
        *bytes += file.size;
    }
    return true;
}

static bool take_list(LevelFiles *level, Error *error)
{
    if (level->transfer.phase == TRANSFER_REFUSED)
        return true;
    Choice choice = {0};
    bool fits = level->is_in_play || level->map_state == MAP_OWN || name_map_set(&choice.lacking, level->map, 0);
    for (size_t i = level->next; i < (level->is_in_play ? level->settled : level->missing.count); i++)
        fits = fits && name_map_set(&choice.lacking, key_of(&choice, level->missing.items[i]), 0);
    char name[DOWNLOAD_SET_NAME_SIZE] = DOWNLOAD_SET;
    size_t bytes = 0;
    const bool chosen =
        fits ? choose_files(level, &choice, name + strlen(DOWNLOAD_SET), &bytes, error) : error_out_of_memory(error);
    name_map_free(&choice.lacking);
    arena_free(&choice.keys);
    if (!chosen || level->wanted.count == 0)
        return chosen;
    char subject[NAME_SIZE + 32];
    text_format(subject, sizeof subject, level->wanted.count > 1 ? "%s and %zu more" : "%s",
                path_leaf(level->wanted.items[0].name), level->wanted.count - 1);
    const char *kept = arena_copy_text(&level->arena, subject);
    level->subject = kept ? kept : level->subject;
    file_transfer_ask(&level->transfer, name, bytes);
    level->step = take_set;
    return true;
}

bool listed_files_ask(LevelFiles *level, Error *error)
{
    file_transfer_ask(&level->transfer, DOWNLOAD_LIST, DOWNLOAD_LIST_BYTES);
    level->step = take_list;
    return true;
}

bool listed_files_start(LevelFiles *level, Error *error)
{
    const ServerOffer *offer = &level->offer;
    if (level->has_own_map && offer->map_hash.text[0]) {
        Arena arena = {0};
        Bytes map;
        Error unread;
        if (!files_read(level->files, level->map, &arena, &map, &unread) ||
            !text_equal(content_hash(map).text, offer->map_hash.text))
            level->map_state = MAP_DIFFERENT;
        arena_free(&arena);
    }
    char face[NAME_SIZE];
    const bool lacks_sky = offer->sky[0] && !assets_find_sky_face(level->assets, offer->sky, 0, face);
    const bool lacks_any = level->map_state != MAP_OWN || level->program_state != PROGRAM_OWN || level->missing.count ||
                           lacks_sky || lacks_wad(level);
    return !level->may_download || !lacks_any || listed_files_ask(level, error);
}
