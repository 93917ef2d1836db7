#include "engine/server/downloads/offer.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/file_kinds.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/entity_text.h"
#include "engine/server/downloads/program_needs.h"
#include "engine/server/downloads/wad_pictures.h"
#include "engine/server/server_private.h"

static bool is_in_same_pack(const Files *files, const char *name, const FileInfo *other)
{
    FileInfo info;
    return files_find(files, name, &info) && text_equal(info.source, other->source);
}

/* People copy these packs into a mod's folder, and keep mission packs under names of their own. */
static bool is_in_sold_pack(const Files *files, const FileInfo *info)
{
    static const char *const marks[][2] = {{"end1.bin", "maps/e1m8.bsp"},
                                           {"gfx/pop.lmp", "maps/e4m8.bsp"},
                                           {"maps/hip1m1.bsp", "maps/hipend.bsp"},
                                           {"maps/r1m1.bsp", "maps/r2m8.bsp"}};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (is_in_same_pack(files, marks[i][0], info) && is_in_same_pack(files, marks[i][1], info))
            return true;
    return false;
}

/* An archive that was unpacked by hand may have made a link from a sound's name to any file of the host's. */
static bool leads_to_other_kind(const char *name, const FileInfo *info)
{
    char path[PATH_SIZE], target[PATH_SIZE];
    return !info->packed && !(disk_resolve(path, info->source, name) && disk_absolute(target, path) &&
                              text_ends_fold(target, strrchr(name, '.')));
}

/* A copy of a game that has been unpacked is as private as its packs. */
static bool is_private(const Files *files, const FileInfo *info)
{
    char path[PATH_SIZE];
    const bool is_sold = info->game == 0 || file_is_sold_game(files_search_path(files)->games[info->game]);
    return (is_sold && (info->packed || disk_resolve(path, info->source, "gfx.wad"))) || is_in_sold_pack(files, info);
}

static bool may_add(const Offer *offer, const char *name, size_t size)
{
    return files_name_is_safe(name) && download_kind(name) != DOWNLOAD_FORBIDDEN && size > 0 &&
           size <= DOWNLOAD_FILE_BYTES && offer->files.count < DOWNLOAD_MOST_FILES &&
           !name_map_find(&offer->places, name, NULL);
}

/* A file with no `bytes` is read when it is first needed. */
static void add(Offer *offer, const char *name, size_t size, Bytes bytes)
{
    const OfferedFile file = {{arena_copy_text(&offer->arena, name), (uint32_t)size}, .bytes = bytes};
    if (file.listed.name && array_push(&offer->files, file))
        name_map_set(&offer->places, file.listed.name, (uint32_t)offer->files.count - 1);
}

static void add_file(Offer *offer, const Files *files, const char *name)
{
    char plain[NAME_SIZE];
    FileInfo info;
    if (path_with_plain_slashes(plain, sizeof plain, name) && files_find(files, plain, &info) &&
        may_add(offer, plain, info.size) && !is_private(files, &info) && !leads_to_other_kind(plain, &info))
        add(offer, plain, info.size, (Bytes){0});
}

static bool has_own_wad(const Files *files)
{
    FileInfo info;
    return files_find(files, "gfx.wad", &info) && !is_private(files, &info);
}

static void add_wad_picture(void *offer, const char *name, Bytes picture)
{
    if (may_add(offer, name, picture.size))
        add(offer, name, picture.size, picture);
}

static const char *map_file(const Level *level)
{
    return level->precache.models.names.items[1];
}

static void add_map(Level *level)
{
    static const char *const beside_map[] = {".bsp", ".lit", ".lux"};
    const ServerServices *services = &level->server->services;
    char name[NAME_SIZE], sky[NAME_SIZE];
    for (size_t i = 0; i < COUNT_OF(beside_map); i++)
        if (path_with_extension(name, sizeof name, map_file(level), beside_map[i]))
            add_file(&level->offer, services->files, name);
    const bool has_sky = entity_text_sky(level->info.bsp->entities, sky, sizeof sky);
    for (int face = 0; has_sky && face < SKYBOX_FACES; face++)
        if (assets_find_sky_face(services->assets, sky, face, name))
            add_file(&level->offer, services->files, name);
}

static void add_model(Level *level, const char *name, const Model *model)
{
    const Files *files = level->server->services.files;
    if (download_kind(name) != DOWNLOAD_MODEL)
        return;
    add_file(&level->offer, files, name);
    for (Reader in = reader_over(model ? assets_skin_files(model) : (Bytes){0}); reader_remaining(&in) > 0;)
        add_file(&level->offer, files, reader_text(&in));
}

static void add_precaches(Level *level)
{
    Offer *offer = &level->offer;
    const Files *files = level->server->services.files;
    const Precache *models = &level->precache.models, *sounds = &level->precache.sounds;
    for (; offer->models_seen < models->names.count; offer->models_seen++)
        add_model(level, models->names.items[offer->models_seen], level->world.models.items[offer->models_seen].model);
    for (char name[NAME_SIZE]; offer->sounds_seen < sounds->names.count; offer->sounds_seen++)
        if (assets_find_sound(files, sounds->names.items[offer->sounds_seen], name))
            add_file(offer, files, name);
}

/* A model is loaded only to learn the names of its skins. */
static void add_programs_art(void *user, const char *name)
{
    Level *level = user;
    Offer *offer = &level->offer;
    const ServerServices *services = &level->server->services;
    const size_t place = offer->files.count;
    add_file(offer, services->files, name);
    if (offer->files.count == place)
        return;
    offer->files.items[place].listed.is_for_program = true;
    Error unread;
    const Model *model =
        download_kind(name) == DOWNLOAD_MODEL ? assets_acquire_model(services->assets, name, &unread) : NULL;
    add_model(level, name, model);
    assets_release_model(services->assets, model);
}

Bytes offer_program(Level *level)
{
    Offer *offer = &level->offer;
    Bytes program;
    Error absent;
    if (!offer->program.data &&
        files_read(level->server->services.files, DOWNLOAD_PROGRAM, &offer->arena, &program, &absent))
        offer->program = program;
    return offer->program;
}

static void add_program(Level *level)
{
    const Files *files = level->server->services.files;
    add_file(&level->offer, files, DOWNLOAD_PROGRAM);
    if (name_map_find(&level->offer.places, DOWNLOAD_PROGRAM, NULL))
        program_needs_list_art(files, offer_program(level), add_programs_art, level);
}

const Offer *offer_of(Level *level)
{
    const bool is_first = level->offer.models_seen == 0;
    if (is_first)
        add_map(level);
    add_precaches(level);
    if (is_first)
        add_program(level);
    if (is_first && has_own_wad(level->server->services.files))
        wad_pictures_list(level->server->services.files, &level->offer.arena, add_wad_picture, &level->offer);
    return &level->offer;
}

const char *offer_notes(Level *level)
{
    Writer *notes = &level->offer.notes;
    const Files *files = level->server->services.files;
    if (notes->size)
        return writer_as_text(notes);
    if (level->info.dialect.describe_mods)
        level->info.dialect.describe_mods(files, notes);
    const Bytes program = offer_program(level);
    Arena scratch = {0};
    Bytes map;
    Error unread;
    char sky[NAME_SIZE];
    entity_text_sky(level->info.bsp->entities, sky, sizeof sky);
    writer_format(notes, "//sconce_map \"%s\" \"%s\" \"%s\" %d\n",
                  files_read(files, map_file(level), &scratch, &map, &unread) ? content_hash(map).text : "",
                  files_name_is_safe(sky) ? sky : "", program.size ? content_hash(program).text : "",
                  has_own_wad(files));
    program_needs_write_defaults(level->server->services.console, program, notes);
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
    else if (bytes->size != file->listed.size)
        log_warning(level_log(level), "%s: has changed on the disk, so players cannot download it", file->listed.name);
    file->is_unreadable = file->is_unreadable || bytes->size != file->listed.size;
    return !file->is_unreadable;
}

bool offer_make_list(Level *level, size_t *budget)
{
    Offer *offer = &level->offer;
    for (offer_of(level); *budget > 0 && offer->hashed < offer->files.count; offer->hashed++) {
        OfferedFile *file = &offer->files.items[offer->hashed];
        Arena scratch = {0};
        Bytes bytes = file->bytes;
        if (!bytes.data && !read_file(level, file, &scratch, &bytes, budget))
            bytes = (Bytes){0};
        file->listed.size = (uint32_t)bytes.size;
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
