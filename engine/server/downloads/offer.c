#include "engine/server/downloads/offer.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/entity_text.h"
#include "engine/server/server_private.h"

/* A copy of a game that has been unpacked is as private as its packs. */
static bool is_private(const Files *files, const FileInfo *info)
{
    char path[PATH_SIZE];
    const bool is_sold = info->game == 0 || file_is_sold_game(files_search_path(files)->games[info->game]);
    return is_sold && (info->packed || disk_resolve(path, info->source, "gfx.wad"));
}

static void add_file(Offer *offer, const Files *files, const char *name)
{
    char plain[NAME_SIZE];
    FileInfo info;
    if (!path_with_plain_slashes(plain, sizeof plain, name) || !files_name_is_safe(plain) ||
        download_kind(plain) == DOWNLOAD_FORBIDDEN || offer->files.count == DOWNLOAD_MOST_FILES ||
        name_map_find(&offer->places, plain, NULL) || !files_find(files, plain, &info) || info.size == 0 ||
        info.size > DOWNLOAD_FILE_BYTES || is_private(files, &info))
        return;
    const OfferedFile file = {{arena_copy_text(&offer->arena, plain), (uint32_t)info.size}};
    if (file.listed.name && array_push(&offer->files, file))
        name_map_set(&offer->places, file.listed.name, (uint32_t)offer->files.count - 1);
}

static const char *map_file(const Level *level)
{
    return level->precache.models.names.items[1];
}

const Offer *offer_of(Level *level)
{
    static const char *const beside_map[] = {".bsp", ".lit", ".lux"};
    Offer *offer = &level->offer;
    if (offer->is_made)
        return offer;
    offer->is_made = true;
    const ServerServices *services = &level->server->services;
    char name[NAME_SIZE], sky[NAME_SIZE];
    for (size_t i = 0; i < COUNT_OF(beside_map); i++)
        if (path_with_extension(name, sizeof name, map_file(level), beside_map[i]))
            add_file(offer, services->files, name);
    for (size_t i = 2; i < level->precache.models.names.count; i++)
        add_file(offer, services->files, level->precache.models.names.items[i]);
    for (size_t i = 1; i < level->precache.sounds.names.count; i++)
        if (path_join(name, sizeof name, "sound", level->precache.sounds.names.items[i]))
            add_file(offer, services->files, name);
    const bool has_sky = entity_text_sky(level->info.bsp->entities, sky, sizeof sky);
    for (int face = 0; has_sky && face < SKYBOX_FACES; face++)
        if (assets_find_sky_face(services->assets, sky, face, name))
            add_file(offer, services->files, name);
    return offer;
}

const char *offer_notes(Level *level)
{
    Writer *notes = &level->offer.notes;
    const Files *files = level->server->services.files;
    if (notes->size)
        return writer_as_text(notes);
    if (level->info.dialect.describe_mods)
        level->info.dialect.describe_mods(files, notes);
    Arena scratch = {0};
    Bytes map;
    Error unread;
    char sky[NAME_SIZE];
    entity_text_sky(level->info.bsp->entities, sky, sizeof sky);
    writer_format(notes, "//sconce_map \"%s\" \"%s\"\n",
                  files_read(files, map_file(level), &scratch, &map, &unread) ? content_hash(map).text : "",
                  files_name_is_safe(sky) ? sky : "");
    arena_free(&scratch);
    return writer_as_text(notes);
}

static bool read_file(const Level *level, OfferedFile *file, Arena *arena, Bytes *bytes, size_t *budget)
{
    enum { COST_OF_OPENING = 1 << 15 };
    Error error;
    *budget -= size_min(*budget, file->listed.size + COST_OF_OPENING);
    file->is_unreadable = !files_read(level->server->services.files, file->listed.name, arena, bytes, &error);
    if (file->is_unreadable)
        log_warning(level_log(level), "%s", error.text);
    file->is_unreadable = file->is_unreadable || bytes->size != file->listed.size;
    return !file->is_unreadable;
}

bool offer_make_list(Level *level, size_t *budget)
{
    Offer *offer = &level->offer;
    for (offer_of(level); offer->hashed<offer->files.count && * budget> 0; offer->hashed++) {
        OfferedFile *file = &offer->files.items[offer->hashed];
        Arena scratch = {0};
        Bytes bytes = file->bytes;
        if (!bytes.data && !read_file(level, file, &scratch, &bytes, budget))
            bytes = (Bytes){0};
        file->listed.hash = content_hash(bytes);
        download_write_listed(&offer->list, &file->listed);
        arena_free(&scratch);
    }
    return offer->hashed == offer->files.count;
}

bool offer_load(Level *level, size_t index, size_t *budget)
{
    OfferedFile *file = &level->offer.files.items[index];
    Bytes bytes;
    if (!file->bytes.data && !file->is_unreadable && *budget > 0 &&
        read_file(level, file, &level->offer.arena, &bytes, budget))
        file->bytes = bytes;
    return file->bytes.data || file->is_unreadable;
}

void offer_free(Offer *offer)
{
    array_free(&offer->files);
    name_map_free(&offer->places);
    writer_free(&offer->list);
    writer_free(&offer->notes);
    arena_free(&offer->arena);
}
