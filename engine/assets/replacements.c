/* Where texture packs keep the images that replace those of maps, MDLs and sprites. */
#include "engine/assets/image_batch.h"

#include "engine/assets/map_wads.h"
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/checksum.h"
#include "engine/formats/models/mdl.h"
#include "engine/formats/models/sprite.h"

#include <string.h>

typedef ARRAY(const char *) Folders;

/* A limit, because every folder is searched for every texture. */
enum { MOST_FOLDERS = 256 };

static void warn_of_shortage(const ImageBatch *batch)
{
    log_warning(&batch->assets->log, "replacement textures: out of memory");
}

static void add_folder(ImageBatch *batch, Folders *folders, const char *file)
{
    char leaf[NAME_SIZE], folder[NAME_SIZE];
    if (!path_with_extension(leaf, sizeof leaf, file, "") || !path_join(folder, sizeof folder, "textures", leaf) ||
        !leaf[0] || !files_has_folder(batch->assets->files, folder))
        return;
    for (size_t i = 0; i < folders->count; i++)
        if (text_equal_fold(folders->items[i], folder))
            return;
    const char *kept = arena_copy_text(&batch->scratch, folder);
    if (!kept || !array_push(folders, kept))
        warn_of_shortage(batch);
}

static void add_wad_folders(ImageBatch *batch, Folders *folders, const char *entities)
{
    WadPaths wads = {0};
    if (!map_wads_list(entities, &batch->scratch, &wads))
        warn_of_shortage(batch);
    size_t next = 0;
    for (; next < wads.count && folders->count < MOST_FOLDERS; next++)
        add_folder(batch, folders, path_leaf(wads.items[next]));
    if (next < wads.count)
        log_warning(&batch->assets->log, "%s: its textures are past the limit of %d folders for a map",
                    path_leaf(wads.items[next]), MOST_FOLDERS);
    array_free(&wads);
}

/* id's maps use each of these names for two pictures, which the Quake Revitalization Project tells apart. */
static const char *distinct_name(const BspTexture *texture)
{
    static const struct {
        const char *name;
        uint16_t crc; /* of the largest mip of one of the two */
        const char *that_one, *the_other;
    } twins[] = {
        {"metal5_2", 49173, "metal5_2_x", "metal5_2_arc"},
        {"metal5_4", 20977, "metal5_4_double", "metal5_4_arc"},
        {"metal5_8", 48444, "metal5_8_rune", "metal5_8_back"},
        {"plat_top1", 24428, "plat_top1_cable", "plat_top1_bolt"},
        {"sky4", 13039, "sky1", NULL},
    };
    const Bytes pixels = {texture->mips[0], (size_t)texture->width * texture->height};
    for (size_t i = 0; i < COUNT_OF(twins); i++)
        if (text_equal_fold(texture->name, twins[i].name))
            return checksum_crc16(pixels) == twins[i].crc ? twins[i].that_one : twins[i].the_other;
    return NULL;
}

static void add_texture(ImageBatch *batch, const Folders *folders, const BspTexture *texture, Replacement *replacement)
{
    char plain[sizeof texture->name];
    text_copy(plain, sizeof plain, texture->name);
    if (plain[0] == '*')
        plain[0] = '#';
    const char *const names[] = {distinct_name(texture), plain};
    const DecodeMode mode = texture->kind == SURFACE_FENCE ? DECODE_LIT_HOLES
                            : texture->kind == SURFACE_SKY ? DECODE_RGBA
                                                           : DECODE_LIT;
    bool wants_normal_maps = batch->assets->settings.normal_maps && texture->kind != SURFACE_SKY;
    for (size_t folder = 0; plain[0] && folder < folders->count; folder++) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            char stem[NAME_SIZE];
            if (!names[i] || !path_join(stem, sizeof stem, folders->items[folder], names[i]))
                continue;
            wants_normal_maps = wants_normal_maps && !image_batch_add_normal_map(batch, stem, 0, replacement);
            if (image_batch_add_layers(batch, stem, 0, mode, replacement))
                return;
        }
    }
}

/* Compilers keep textures that no face shows, such as those of triggers and clips. */
static const bool *find_shown_textures(const Bsp *bsp, Arena *scratch)
{
    bool *shown = ARENA_NEW(scratch, bool, bsp->texture_count);
    for (uint32_t face = 0; shown && face < bsp->face_count; face++) {
        const BspTexture *texture = &bsp->textures[bsp->faces[face].texture];
        shown[bsp->faces[face].texture] = true;
        for (int series = 0; series < 2; series++)
            for (uint32_t i = 0; i < texture->frame_counts[series]; i++)
                shown[texture->frames[series][i]] = true;
    }
    return shown;
}

static void add_brush_model(ImageBatch *batch, const Model *model, Replacement *replacements)
{
    if (!files_has_folder(batch->assets->files, "textures"))
        return;
    const Bsp *bsp = model->bsp;
    Folders folders = {0};
    const char *below_maps = model->name + (text_starts_fold(model->name, "maps/") ? 5 : 0);
    add_folder(batch, &folders, below_maps);
    if (path_leaf(below_maps) != below_maps)
        add_folder(batch, &folders, path_leaf(below_maps));
    add_wad_folders(batch, &folders, bsp->entities);
    const bool *shown = find_shown_textures(bsp, &batch->scratch);
    const bool ready = shown && array_push(&folders, "textures");
    if (!ready)
        warn_of_shortage(batch);
    for (uint32_t i = 0; ready && i < bsp->texture_count; i++)
        if (shown[i])
            add_texture(batch, &folders, &bsp->textures[i], &replacements[i]);
    array_free(&folders);
}

/* Image k of run n is NAME.mdl_n_k, or NAME.mdl_n if it is alone; some packs leave the ".mdl" out. */
static void add_cycle(ImageBatch *batch, const Model *model, uint32_t number, const Cycle *cycle,
                      Replacement *replacements)
{
    FileInfo info = {0};
    files_find(batch->assets->files, model->name, &info);
    const DecodeMode mode = model->kind == MODEL_SPRITE  ? DECODE_RGBA_HOLES
                            : model->flags & MODEL_HOLEY ? DECODE_LIT_HOLES
                                                         : DECODE_LIT;
    char bare[NAME_SIZE], filed[NAME_SIZE];
    path_with_extension(bare, sizeof bare, model->name, "");
    path_join(filed, sizeof filed, model->kind == MODEL_SPRITE ? "textures/sprites" : "textures/models",
              path_leaf(bare));
    const char *const bases[] = {model->name, bare, filed};
    for (uint32_t item = 0; item < cycle->count; item++) {
        bool wants_normal_maps = batch->assets->settings.normal_maps && model->kind == MODEL_MDL;
        for (size_t i = 0; i < COUNT_OF(bases); i++) {
            char stem[NAME_SIZE];
            const bool fits = cycle->count > 1 ? text_format(stem, sizeof stem, "%s_%u_%u", bases[i], number, item)
                                               : text_format(stem, sizeof stem, "%s_%u", bases[i], number);
            Replacement *layers = &replacements[cycle->first + item];
            wants_normal_maps =
                wants_normal_maps && !(fits && image_batch_add_normal_map(batch, stem, info.game, layers));
            if (fits && (model->kind == MODEL_MDL ? image_batch_add_skin(batch, stem, info.game, mode, layers)
                                                  : image_batch_add_layers(batch, stem, info.game, mode, layers)))
                break;
        }
    }
}

static uint32_t count_images(const Model *model)
{
    return model->kind == MODEL_BRUSH    ? model->bsp->texture_count
           : model->kind == MODEL_MDL    ? model->mdl->image_count
           : model->kind == MODEL_SPRITE ? model->sprite->image_count
                                         : 0;
}

static void add_model(ImageBatch *batch, const Model *model, Replacement *replacements)
{
    if (model->kind == MODEL_BRUSH)
        add_brush_model(batch, model, replacements);
    for (uint32_t i = 0; model->kind == MODEL_MDL && i < model->mdl->skin_count; i++)
        add_cycle(batch, model, i, &model->mdl->skins[i], replacements);
    for (uint32_t i = 0; model->kind == MODEL_SPRITE && i < model->sprite->frame_count; i++)
        add_cycle(batch, model, i, &model->sprite->frames[i].images, replacements);
}

static void warn_of_chequers(const Assets *assets, const Model *model, const Replacement *replacements)
{
    const Bsp *bsp = model->bsp;
    Arena scratch = {0};
    const bool *shown = find_shown_textures(bsp, &scratch);
    for (uint32_t i = 0; shown && i < bsp->texture_count; i++) {
        const BspTexture *texture = &bsp->textures[i];
        if (shown[i] && texture->missing && !(replacements && replacements[i].colour.pixels))
            log_warning(&assets->log, "%s: texture %u, \"%s\", is missing; showing a placeholder", model->name, i,
                        texture->name);
    }
    arena_free(&scratch);
}

void assets_load_replacements(Assets *assets, const Model *const *models, size_t count, Arena *arena,
                              const Replacement **replacements)
{
    ImageBatch batch = {assets};
    for (size_t i = 0; i < count; i++) {
        const size_t wishes = batch.wishes.count;
        Replacement *images = assets->settings.external_textures && models[i]
                                  ? ARENA_NEW(arena, Replacement, count_images(models[i]))
                                  : NULL;
        if (images)
            add_model(&batch, models[i], images);
        else if (assets->settings.external_textures && models[i])
            warn_of_shortage(&batch);
        replacements[i] = batch.wishes.count > wishes ? images : NULL;
    }
    image_batch_finish(&batch, arena);
    for (size_t i = 0; i < count; i++)
        if (models[i] && models[i]->kind == MODEL_BRUSH)
            warn_of_chequers(assets, models[i], replacements[i]);
}
