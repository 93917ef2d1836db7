/* The table of loaded assets, their memory budget, the palette, and sounds. */
#include "engine/assets/store.h"

#include "engine/assets/glyphs.h"
#include "engine/base/path.h"
#include "engine/base/text.h"

#include <stdlib.h>
#include <string.h>

/* A limit on the total, so that many small files cannot unpack to more memory than a computer has. */
enum { BUDGET_BYTES = 1 << 30 };
enum { SPARED_BYTES = 96 << 20 };

void store_set_size(Assets *assets, Asset *asset, size_t bytes)
{
    assets->bytes += bytes - asset->bytes;
    asset->bytes = bytes;
    if (bytes && (!assets->largest || bytes > assets->largest->bytes))
        assets->largest = asset;
    else if (!bytes && asset == assets->largest)
        assets->largest = NULL;
}

/* The largest one is not counted, so that a huge map has as much room for its models as any other. */
size_t store_bytes_left(const Assets *assets)
{
    return BUDGET_BYTES - size_min(assets->bytes - (assets->largest ? assets->largest->bytes : 0), BUDGET_BYTES);
}

bool store_over_budget(const char *name, Error *error)
{
    return error_set(error, ERROR_LIMIT, "%s: with it, models, sounds and images would pass the limit of %d MiB in all",
                     name, BUDGET_BYTES >> 20);
}

/* A parser that runs out of memory falls back and only logs a warning, so shortages are counted in the log. */
static void count_shortages(void *user, LogLevel level, const char *text)
{
    Assets *assets = user;
    assets->shortages += level == LOG_WARNING && strstr(text, ": out of memory");
    if (assets->outer_log.write)
        assets->outer_log.write(assets->outer_log.user, level, text);
}

Assets *assets_create(Files *files, Jobs jobs, Log log)
{
    Assets *assets = calloc(1, sizeof *assets);
    if (assets) {
        assets->files = files;
        assets->jobs = jobs;
        assets->log = (Log){count_shortages, assets};
        assets->outer_log = log;
        assets->settings = (AssetSettings){true, true, true, true};
    }
    return assets;
}

Assets *store_create_like(const Assets *assets, Log log)
{
    Assets *store = assets_create(assets->files, assets->jobs, log);
    if (store) {
        store->settings = assets->settings;
        store->sound_decoder = assets->sound_decoder;
        store->palette = assets->palette;
    }
    return store;
}

static void free_everything(Assets *assets)
{
    for (size_t slot = 0; slot < assets->slots.count; slot++)
        if (assets->slots.items[slot])
            store_remove(assets, assets->slots.items[slot]);
    for (int kind = 0; kind < ASSET_KINDS; kind++)
        name_map_free(&assets->names[kind]);
    arena_free(&assets->game);
    assets->gfx = (Wad){0};
}

void assets_destroy(Assets *assets)
{
    if (!assets)
        return;
    free_everything(assets);
    array_free(&assets->slots);
    glyphs_free(assets);
    free(assets);
}

bool assets_read_colours(const Files *files, const Log *log, Arena *arena, Bytes *colours, Error *error)
{
    const char *name = "gfx/palette.lmp";
    const size_t whole = (size_t)3 * PALETTE_COLOURS;
    FileInfo info;
    if (!files_read(files, name, arena, colours, error))
        return false;
    if (colours->size >= whole)
        return true;
    Error fault;
    error_write(&fault, ERROR_FORMAT, "%s: has %zu bytes, but a palette has %zu", name, colours->size, whole);
    SearchPath base_game = *files_search_path(files);
    base_game.game_count = 1;
    Files *base = files_find(files, name, &info) && info.game > 0 ? files_create((Log){0}) : NULL;
    const bool found = base && files_mount(base, &base_game, error) && files_read(base, name, arena, colours, error) &&
                       colours->size >= whole;
    files_destroy(base);
    if (found)
        log_warning(log, "%s; the base game's is used", fault.text);
    else
        *error = fault;
    return found;
}

static bool read_palette(Assets *assets, Arena *scratch, Error *error)
{
    Bytes colours, colormap = {0};
    if (!assets_read_colours(assets->files, &assets->log, scratch, &colours, error))
        return false;
    store_read_optional(assets, "gfx/colormap.lmp", 0, scratch, &colormap);
    return palette_parse(colours, colormap, &assets->palette, error);
}

static void read_gfx(Assets *assets)
{
    const char *name = "gfx.wad";
    FileInfo info;
    Bytes file;
    Error error;
    if (!files_find(assets->files, name, &info) || !store_read_optional(assets, name, 0, &assets->game, &file))
        return;
    assets->gfx_game = info.game;
    if (!wad_parse(file, &assets->game, &assets->gfx, &error))
        log_warning(&assets->log, "%s: %s", name, error.text);
}

bool assets_reset(Assets *assets, Error *error)
{
    free_everything(assets);
    read_gfx(assets);
    Arena scratch = {0};
    const bool read = read_palette(assets, &scratch, error);
    arena_free(&scratch);
    return read;
}

const Palette *assets_palette(const Assets *assets)
{
    return &assets->palette;
}

AssetSettings *assets_settings(Assets *assets)
{
    return &assets->settings;
}

Asset *store_find(const Assets *assets, AssetKind kind, const char *name, uint64_t stamp)
{
    uint32_t slot;
    if (!name_map_find(&assets->names[kind], name, &slot))
        return NULL;
    /* A shortage of memory makes an asset stale. Pictures are asked for in every frame, so they are not loaded again
     * until assets_collect. */
    Asset *asset = assets->slots.items[slot];
    return asset->stamp == stamp && (asset->shortages == assets->shortages || kind == ASSET_PICTURE) ? asset : NULL;
}

uint32_t store_next_generation(Assets *assets)
{
    assets->generation = assets->generation % UINT32_MAX + 1;
    return assets->generation;
}

Asset *store_add(Assets *assets, AssetKind kind, const char *name, uint64_t stamp)
{
    if (assets->newest)
        store_set_size(assets, assets->newest, arena_size(&assets->newest->arena));
    /* A level that failed to start has left its files behind. */
    if (!store_bytes_left(assets) && text_ends_fold(name, ".bsp"))
        assets_collect(assets);
    while (assets->first_free < assets->slots.count && assets->slots.items[assets->first_free])
        assets->first_free++;
    const uint32_t slot = (uint32_t)assets->first_free;
    Asset *asset = malloc(sizeof *asset);
    char *kept_name = text_duplicate(name);
    name_map_remove(&assets->names[kind], name);
    if (!asset || !kept_name || !array_extend(&assets->slots, slot + 1) ||
        !name_map_set(&assets->names[kind], kept_name, slot)) {
        free(asset);
        free(kept_name);
        log_warning(&assets->log, "%s: out of memory", name);
        return NULL;
    }
    memset(asset, 0, sizeof *asset);
    asset->id = (Handle){slot, store_next_generation(assets)};
    asset->kind = kind;
    asset->name = kept_name;
    asset->stamp = stamp;
    asset->shortages = assets->shortages;
    return assets->newest = assets->slots.items[slot] = asset;
}

void store_remove(Assets *assets, Asset *asset)
{
    uint32_t named_slot;
    if (name_map_find(&assets->names[asset->kind], asset->name, &named_slot) && named_slot == asset->id.slot)
        name_map_remove(&assets->names[asset->kind], asset->name);
    assets->slots.items[asset->id.slot] = NULL;
    store_set_size(assets, asset, 0);
    if (assets->newest == asset)
        assets->newest = NULL;
    assets->first_free = size_min(assets->first_free, asset->id.slot);
    arena_free(&asset->arena);
    free(asset->name);
    free(asset);
}

void store_release(const void *held)
{
    if (held)
        ((Asset *)held)->holders--;
}

/* A skeletal model that found no skin is not, since its stamps would not show that one has been added. */
static bool is_worth_sparing(const Assets *assets, const Asset *asset)
{
    const bool is_of_a_spared_kind =
        asset->kind == ASSET_MODEL || asset->kind == ASSET_ENHANCED_MODEL
            ? asset->model.kind == MODEL_MDL || asset->model.kind == MODEL_SPRITE || asset->skin_files.size > 0
            : asset->kind == ASSET_SOUND || asset->kind == ASSET_SKYBOX;
    return is_of_a_spared_kind && store_find(assets, asset->kind, asset->name, asset->stamp) == asset;
}

static void collect(Assets *assets, size_t spare_bytes)
{
    for (size_t slot = 0; slot < assets->slots.count; slot++) {
        Asset *asset = assets->slots.items[slot];
        if (!asset || asset->holders > 0)
            continue;
        const size_t bytes = arena_size(&asset->arena);
        if (bytes < spare_bytes && is_worth_sparing(assets, asset))
            spare_bytes -= bytes;
        else if (asset->shortages != assets->shortages || asset->is_from_server ||
                 (asset->kind != ASSET_PICTURE && !asset->failed))
            store_remove(assets, asset);
    }
    for (size_t slot = 0; slot < assets->slots.count; slot++)
        if (assets->slots.items[slot])
            store_set_size(assets, assets->slots.items[slot], assets->slots.items[slot]->bytes);
}

void assets_collect(Assets *assets)
{
    collect(assets, 0);
}

void assets_trim(Assets *assets)
{
    collect(assets, SPARED_BYTES);
}

uint64_t store_stamp(const Assets *assets, const char *name, uint64_t stamp)
{
    FileInfo info = {0};
    const bool found = files_find(assets->files, name, &info);
    return 31 * stamp + (found ? files_stamp(&info) : 0);
}

bool store_has_file(const Assets *assets, const char *name, size_t lowest_game)
{
    FileInfo info;
    return files_find(assets->files, name, &info) && info.game >= lowest_game;
}

Bytes assets_pad_file(Bytes file, Arena *arena)
{
    enum { PADDING_BYTES = 1 << 17 };
    uint8_t *padded = arena_alloc(arena, file.size + PADDING_BYTES, 1);
    if (padded && file.size)
        memcpy(padded, file.data, file.size);
    return (Bytes){padded, padded ? file.size + PADDING_BYTES : 0};
}

bool store_read_optional(const Assets *assets, const char *name, size_t lowest_game, Arena *arena, Bytes *bytes)
{
    if (!store_has_file(assets, name, lowest_game))
        return false;
    Error error;
    const bool read = files_read(assets->files, name, arena, bytes, &error);
    if (!read)
        log_warning(&assets->log, "%s", error.text);
    return read;
}

void assets_set_sound_decoder(Assets *assets, SoundDecoder *decoder)
{
    assets->sound_decoder = decoder;
}

bool assets_find_sound(const Files *files, const char *name, char path[NAME_SIZE])
{
    char other[NAME_SIZE];
    text_format(path, NAME_SIZE, "sound/%s", name);
    if (files_find(files, path, NULL))
        return true;
    for (const char *const *extension = path_sound_extensions; *extension; extension++)
        if (path_with_extension(other, sizeof other, path, *extension) && files_find(files, other, NULL))
            return text_copy(path, NAME_SIZE, other);
    return false;
}

/* A file's first bytes say what it is, whatever its name. */
static bool parse_sound(const Assets *assets, Bytes file, Asset *asset, Error *error)
{
    if (assets->sound_decoder && !wav_recognise(file, asset->name))
        return assets->sound_decoder(assets->files, asset->name, &asset->arena, &asset->sample, error);
    return wav_parse(file, &asset->arena, &asset->sample, error) || error_in(error, "%s", asset->name);
}

static void load_sound(Assets *assets, Asset *asset)
{
    Arena scratch = {0};
    Bytes file;
    Error error;
    const bool loaded = (store_bytes_left(assets) || store_over_budget(asset->name, &error)) &&
                        files_read(assets->files, asset->name, &scratch, &file, &error) &&
                        parse_sound(assets, file, asset, &error);
    arena_free(&scratch);
    asset->failed = !loaded;
    if (!loaded)
        log_warning(&assets->log, "%s", error.text);
}

const Sample *assets_acquire_sound(Assets *assets, const char *name)
{
    char path[NAME_SIZE];
    assets_find_sound(assets->files, name, path);
    const uint64_t stamp = store_stamp(assets, path, 0);
    Asset *asset = store_find(assets, ASSET_SOUND, path, stamp);
    if (!asset) {
        asset = store_add(assets, ASSET_SOUND, path, stamp);
        if (asset)
            load_sound(assets, asset);
    }
    if (!asset || asset->failed)
        return NULL;
    asset->holders++;
    return &asset->sample;
}

void assets_release_sound(Assets *assets, const Sample *sample)
{
    store_release(sample);
}

void assets_list_sounds(const Assets *assets, void (*visit)(void *user, const char *name, const Sample *sample),
                        void *user)
{
    for (size_t slot = 0; slot < assets->slots.count; slot++) {
        const Asset *asset = assets->slots.items[slot];
        if (asset && asset->kind == ASSET_SOUND && !asset->failed)
            visit(user, asset->name, &asset->sample);
    }
}
