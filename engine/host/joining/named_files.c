/* Downloads from another engine's server, one file at a time. Nothing says ahead what a file holds, so the cache keeps
 * it for that server alone. */
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/checksum.h"
#include "engine/formats/entity_text.h"
#include "engine/host/joining/download_cache.h"
#include "engine/host/joining/level_files.h"
#include "engine/net/protocol.h"

enum { DARKPLACES_DOWNLOADS = 2 };

static LevelFilesStep ask_for_next;

static ContentHash key_of(const LevelFiles *level, const char *name)
{
    char text[3 * NAME_SIZE];
    text_format(text, sizeof text, "%s\n%s\n%s", level->offer.address, files_game(level->files), name);
    return content_hash(bytes_of_text(text));
}

static void ask(LevelFiles *level, const char *name, LevelFilesStep *then)
{
    /* DarkPlaces otherwise sends as slowly as to a modem. */
    static const char fastest[] = "\4rate 1000000";
    _Static_assert(CLC_COMMAND == 4, "the message above is a command");
    if (level->offer.download_version >= DARKPLACES_DOWNLOADS && level->received_files == 0)
        client_send(level->transfer.client, LINK_RELIABLE, (Bytes){(const uint8_t *)fastest, sizeof fastest});
    file_transfer_ask(&level->transfer, name,
                      size_min(DOWNLOAD_FILE_BYTES, DOWNLOAD_LEVEL_BYTES - level->received_bytes));
    level->subject = name;
    level->step = then;
}

static void note_refusal(LevelFiles *level, const char *name)
{
    const char *kept = level->refused.count < DOWNLOAD_MOST_FILES ? arena_copy_text(&level->refused_names, name) : NULL;
    if (kept)
        name_map_set(&level->refused, kept, 0);
}

static bool take_file(LevelFiles *level, Error *error)
{
    enum { FILES_BETWEEN_LOOKS = 256, BYTES_BETWEEN_LOOKS = 16 << 20 };
    const char *name = level->subject;
    const Bytes bytes = file_transfer_bytes(&level->transfer);
    if (level->transfer.phase == TRANSFER_REFUSED) {
        note_refusal(level, name);
        return true;
    }
    if (checksum_crc16(bytes) != level->transfer.crc)
        return error_set(error, ERROR_MISMATCH, "%s: what came does not have the server's checksum", name);
    /* Listing the cache for each small file would cost more than the file. */
    if (level->received_files % FILES_BETWEEN_LOOKS == 0 ||
        level->received_bytes % BYTES_BETWEEN_LOOKS + bytes.size >= BYTES_BETWEEN_LOOKS)
        download_cache_make_room(*level->user_root, bytes.size + BYTES_BETWEEN_LOOKS, FILES_BETWEEN_LOOKS);
    return level_files_store(level, name, key_of(level, name), bytes, error);
}

static bool take_art(LevelFiles *level, Error *error)
{
    level->step = ask_for_next;
    return take_file(level, error);
}

/* A skybox's images may be in any format, so each is tried until one has come. */
static bool ask_for_next(LevelFiles *level, Error *error)
{
    while (level->next < level->missing.count) {
        const char *name = level->missing.items[level->next++];
        if (!level_files_may_ask_for(level, name) ||
            (download_kind(name) == DOWNLOAD_SKY && !level_files_lacks_image(level, name)) ||
            level_files_use(level, name, key_of(level, name)))
            continue;
        ask(level, name, take_art);
        break;
    }
    return true;
}

static bool add_missing(LevelFiles *level, const char *name)
{
    const char *kept = arena_copy_text(&level->arena, name);
    return kept && array_push(&level->missing, kept);
}

/* QuakeSpasm-Spiked never sends a skybox. */
static bool add_sky(LevelFiles *level)
{
    static const char *const faces[] = {"rt", "bk", "lf", "ft", "up", "dn"}, *const formats[] = {"tga", "png", "jpg"};
    char sky[NAME_SIZE], name[NAME_SIZE];
    Error unread;
    const Model *map = level->offer.download_version >= DARKPLACES_DOWNLOADS
                           ? assets_acquire_model(level->assets, level->map, &unread)
                           : NULL;
    const bool lacks_sky = map && map->kind == MODEL_BRUSH && entity_text_sky(map->bsp->entities, sky, sizeof sky) &&
                           !assets_find_sky_face(level->assets, sky, 0, name);
    assets_release_model(level->assets, map);
    for (size_t i = 0; lacks_sky && i < COUNT_OF(formats) * COUNT_OF(faces); i++)
        if (text_format(name, sizeof name, "gfx/env/%s%s.%s", sky, faces[i % COUNT_OF(faces)],
                        formats[i / COUNT_OF(faces)]) &&
            !add_missing(level, name))
            return false;
    return true;
}

static bool go_on_to_art(LevelFiles *level, Error *error)
{
    char lit[NAME_SIZE];
    if (level->map_state == MAP_MISSING || !level->may_download)
        return true;
    level->step = ask_for_next;
    return ((level->map_state != MAP_DOWNLOADED || !path_with_extension(lit, sizeof lit, level->map, ".lit") ||
             add_missing(level, lit)) &&
            add_sky(level)) ||
           error_out_of_memory(error);
}

static bool take_map(LevelFiles *level, Error *error)
{
    char path[PATH_SIZE], lit[NAME_SIZE];
    /* Light that came with an earlier version of the map must come again. */
    if (path_with_extension(lit, sizeof lit, level->map, ".lit") &&
        download_cache_path(*level->user_root, key_of(level, lit), path))
        disk_remove(path, error);
    level->step = go_on_to_art;
    return take_file(level, error);
}

static bool matches_server(const LevelFiles *level, Bytes map)
{
    return map.size == level->transfer.size && checksum_crc16(map) == level->transfer.crc;
}

static bool compare_maps(LevelFiles *level, Error *error)
{
    level->step = go_on_to_art;
    if (level->transfer.phase == TRANSFER_REFUSED) {
        note_refusal(level, level->map);
        return true;
    }
    char path[PATH_SIZE];
    Arena arena = {0};
    Bytes map;
    const bool is_own = files_read(level->files, level->map, &arena, &map, error) && matches_server(level, map);
    const bool is_cached = !is_own && download_cache_path(*level->user_root, key_of(level, level->map), path) &&
                           disk_read(path, &arena, &map, error) && matches_server(level, map);
    arena_free(&arena);
    level->map_state = is_own ? MAP_OWN : level->has_own_map ? MAP_DIFFERENT : MAP_MISSING;
    if (!is_own && !(is_cached && level_files_use(level, level->map, key_of(level, level->map))))
        ask(level, level->map, take_map);
    return true;
}

/* Servers name each of the map's brush models, so their number tells most other maps from the right one. */
static bool has_other_submodels(const LevelFiles *level)
{
    Error unread;
    const Model *map = level->submodels ? assets_acquire_model(level->assets, level->map, &unread) : NULL;
    const bool differs = map && map->kind == MODEL_BRUSH && map->bsp->model_count != level->submodels;
    assets_release_model(level->assets, map);
    return differs;
}

static bool start_on_map(LevelFiles *level, Error *error)
{
    FileInfo own = {0};
    char path[PATH_SIZE];
    if (files_find(level->files, level->map, &own) && has_other_submodels(level))
        level->map_state = MAP_DIFFERENT;
    level->step = go_on_to_art;
    /* These servers refuse what is in their paks, and print a complaint about it. */
    if (!level_files_may_ask_for(level, level->map) || (own.packed && level->map_state == MAP_OWN))
        return true;
    if (level->has_own_map ||
        (download_cache_path(*level->user_root, key_of(level, level->map), path) && disk_stat(path, NULL))) {
        file_transfer_ask_for_crc(&level->transfer, level->map);
        level->step = compare_maps;
    } else {
        ask(level, level->map, take_map);
    }
    return true;
}

static bool take_program(LevelFiles *level, Error *error)
{
    level->step = start_on_map;
    if (level->transfer.phase != TRANSFER_REFUSED &&
        !level_files_is_servers_program(level, file_transfer_bytes(&level->transfer)))
        return error_set(error, ERROR_MISMATCH, "%s: what came is not the file that the server named",
                         DOWNLOAD_PROGRAM);
    return take_file(level, error);
}

static bool use_cached_program(LevelFiles *level)
{
    const ContentHash key = key_of(level, DOWNLOAD_PROGRAM);
    char path[PATH_SIZE];
    Arena arena = {0};
    Bytes program;
    Error absent;
    const bool is_cached = download_cache_path(*level->user_root, key, path) &&
                           disk_read(path, &arena, &program, &absent) && level_files_is_servers_program(level, program);
    arena_free(&arena);
    return is_cached && level_files_use(level, DOWNLOAD_PROGRAM, key);
}

bool named_files_start(LevelFiles *level, Error *error)
{
    level->step = start_on_map;
    if (level->program_state == PROGRAM_WANTED && level_files_may_ask_for(level, DOWNLOAD_PROGRAM) &&
        !use_cached_program(level))
        ask(level, DOWNLOAD_PROGRAM, take_program);
    return true;
}
