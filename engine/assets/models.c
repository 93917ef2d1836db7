/* Loads a model of any kind, which is known by its content, with the files that go with it. */
#include "engine/assets/models.h"

#include "engine/assets/map_wads.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/models/md3.h"
#include "engine/formats/models/mdl.h"
#include "engine/formats/models/sprite.h"

static bool read_sidecar(const Assets *assets, const ModelFile *file, const char *name, BspSidecar *sidecar)
{
    if (store_read_optional(assets, name, file->game, file->scratch, &sidecar->bytes))
        sidecar->name = arena_copy_text(file->scratch, name);
    return sidecar->name != NULL;
}

static bool read_sidecar_beside(const Assets *assets, const ModelFile *file, const char *ending, BspSidecar *sidecar)
{
    char name[NAME_SIZE];
    return path_with_extension(name, sizeof name, file->name, ending) && read_sidecar(assets, file, name, sidecar);
}

static void read_sidecars(const Assets *assets, const ModelFile *file, BspFiles *files)
{
    char name[NAME_SIZE];
    read_sidecar_beside(assets, file, ".lit", &files->lit);
    read_sidecar_beside(assets, file, ".lux", &files->lux);
    if (assets->settings.external_ents) {
        text_format(name, sizeof name, "@%04x.ent", bsp_entity_checksum(file->bytes));
        if (!read_sidecar_beside(assets, file, name, &files->ent))
            read_sidecar_beside(assets, file, ".ent", &files->ent);
    }
    if (assets->settings.external_vis && !read_sidecar_beside(assets, file, ".vis", &files->vis)) {
        const SearchPath *path = files_search_path(assets->files);
        for (size_t game = path->game_count; !files->vis.name && game-- > file->game;)
            if (text_format(name, sizeof name, "%s.vis", path->games[game]))
                read_sidecar(assets, file, name, &files->vis);
    }
}

static bool load_bsp(const Assets *assets, const ModelFile *file, Asset *asset, Error *error)
{
    Bsp *bsp = ARENA_NEW(&asset->arena, Bsp, 1);
    if (!bsp)
        return error_out_of_memory(error);
    MapWads wads = {assets, file->scratch};
    BspFiles files = {file->name, file->bytes, .log = assets->log, .find_texture = map_wads_find_texture,
                      .user = &wads};
    read_sidecars(assets, file, &files);
    const bool parsed = bsp_parse(&files, &asset->arena, bsp, error);
    map_wads_free(&wads);
    if (!parsed)
        return false;
    asset->model = model_of_bsp(bsp);
    return true;
}

static bool load_mdl(const Assets *assets, const ModelFile *file, Asset *asset, Error *error)
{
    Mdl *mdl = ARENA_NEW(&asset->arena, Mdl, 1);
    if (!mdl)
        return error_out_of_memory(error);
    if (!mdl_parse(file->bytes, &asset->arena, mdl, error))
        return false;
    if (mdl->flaw)
        log_warning(&assets->log, "%s: %s; using the rest", file->name, mdl->flaw);
    asset->model = model_of_mdl(mdl);
    return true;
}

static bool load_sprite(const Assets *assets, const ModelFile *file, Asset *asset, Error *error)
{
    Sprite *sprite = ARENA_NEW(&asset->arena, Sprite, 1);
    if (!sprite)
        return error_out_of_memory(error);
    if (!sprite_parse(file->bytes, &asset->arena, sprite, error))
        return false;
    asset->model = model_of_sprite(sprite);
    return true;
}

static bool parse_skeletal(const Assets *assets, const ModelFile *file, Arena *arena, Skeletal *skeletal, Error *error)
{
    if (iqm_recognise(file->bytes))
        return iqm_parse(file->bytes, arena, skeletal, error);
    if (md3_recognise(file->bytes))
        return md3_parse(file->bytes, arena, skeletal, error);
    BspSidecar animation = {0};
    if (!read_sidecar_beside(assets, file, ".md5anim", &animation) && file->original &&
        file->original->kind == MODEL_MDL && file->original->mdl->pose_count > 1)
        return error_set(error, ERROR_MISSING, "has no .md5anim file beside it");
    return md5_parse(file->bytes, animation.bytes, animation.name, arena, skeletal, error);
}

/* An MD3's frames are its poses already, but it cannot say which of them an MDL's group plays. */
static bool takes_mdl_frames(const ModelFile *file, const Asset *asset, const Skeletal *skeletal, const Mdl *mdl)
{
    if (skeletal->keyframes)
        return mdl && mdl->pose_count == skeletal->pose_count;
    return asset->kind == ASSET_ENHANCED_MODEL || text_ends_fold(file->name, ".mdl") || !iqm_recognise(file->bytes);
}

static uint64_t stamp_skins(const Assets *assets, const Asset *asset)
{
    uint64_t stamp = 0;
    for (Reader in = reader_over(asset->skin_files); reader_remaining(&in) > 0;)
        stamp = store_stamp(assets, reader_text(&in), stamp);
    return stamp;
}

/* Which images a skeletal model uses is known only once it is loaded, so they have a stamp of their own. */
static Asset *find_model(const Assets *assets, AssetKind kind, const char *name, uint64_t stamp)
{
    Asset *asset = store_find(assets, kind, name, stamp);
    return asset && (asset->failed || asset->skins_stamp == stamp_skins(assets, asset)) ? asset : NULL;
}

static bool load_skeletal(const Assets *assets, const ModelFile *file, Asset *asset, Error *error)
{
    Skeletal *skeletal = ARENA_NEW(&asset->arena, Skeletal, 1);
    if (!skeletal)
        return error_out_of_memory(error);
    if (!parse_skeletal(assets, file, &asset->arena, skeletal, error))
        return false;
    const Model *original = file->original;
    const Mdl *mdl = original && original->kind == MODEL_MDL ? original->mdl : NULL;
    const bool has_skin_files = skeletal->keyframes && model_count_skin_files(assets, file->name, NULL) > 0;
    if ((takes_mdl_frames(file, asset, skeletal, mdl) && !skeletal_fit_frames(skeletal, mdl, &asset->arena)) ||
        !(has_skin_files ? model_load_skin_files : model_load_skins)(assets, file, skeletal, &asset->arena))
        return error_out_of_memory(error);
    const Bytes names = writer_bytes(file->skin_files);
    asset->skin_files = (Bytes){names.size ? arena_copy(&asset->arena, names.data, names.size) : NULL, names.size};
    if (file->skin_files->failed || (names.size && !asset->skin_files.data))
        return error_out_of_memory(error);
    asset->skins_stamp = stamp_skins(assets, asset);
    asset->model = model_of_skeletal(skeletal);
    asset->model.flags = original ? original->flags : 0;
    asset->model.random_sync = original && original->random_sync;
    return true;
}

static bool load_by_content(const Assets *assets, const ModelFile *file, Asset *asset, Error *error)
{
    static const struct {
        bool (*recognise)(Bytes file);
        bool (*load)(const Assets *assets, const ModelFile *file, Asset *asset, Error *error);
    } kinds[] = {
        {bsp_recognise, load_bsp},      {mdl_recognise, load_mdl},      {sprite_recognise, load_sprite},
        {iqm_recognise, load_skeletal}, {md5_recognise, load_skeletal}, {md3_recognise, load_skeletal},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].recognise(file->bytes))
            return kinds[i].load(assets, file, asset, error);
    Reader in = reader_over(file->bytes);
    if (reader_match(&in, "IDP2"))
        return error_set(error, ERROR_UNSUPPORTED, "is an MD2 model, which Sconce does not read");
    return error_set(error, ERROR_FORMAT, "not a BSP, MDL, sprite, MD3, IQM or MD5 file");
}

/* Other engines read past the end of an MDL or a sprite that stops short, and usually find zeros. Stand-ins for
 * "no model" that were written by hand rely on it. */
static bool load_padded(const Assets *assets, const ModelFile *file, Asset *asset, Error *error)
{
    if (error->kind != ERROR_FORMAT || (!mdl_recognise(file->bytes) && !sprite_recognise(file->bytes)))
        return false;
    ModelFile padded = *file;
    padded.bytes = assets_pad_file(file->bytes, file->scratch);
    Error again;
    if (!padded.bytes.data || !load_by_content(assets, &padded, asset, &again))
        return false;
    log_line(&assets->log, asset->model.radius > 0 ? LOG_WARNING : LOG_DEBUG, "%s: %s; using what is there", file->name,
             error->text);
    return true;
}

static bool load_file(const Assets *assets, const char *name, const Model *original, Asset *asset, Error *error)
{
    Arena scratch = {0};
    FileInfo info = {0};
    files_find(assets->files, name, &info);
    Writer skin_files = {0};
    ModelFile file = {name, .game = info.game, .scratch = &scratch, .original = original, .skin_files = &skin_files};
    const bool loaded = (store_bytes_left(assets) || store_over_budget(name, error)) &&
                        files_read(assets->files, name, &scratch, &file.bytes, error) &&
                        (load_by_content(assets, &file, asset, error) || load_padded(assets, &file, asset, error) ||
                         error_in(error, "%s", name));
    writer_free(&skin_files);
    arena_free(&scratch);
    return loaded;
}

static uint64_t stamp_model(const Assets *assets, const char *name)
{
    static const char *const extensions[] = {".lit", ".lux", ".ent", ".vis", ".md5anim"};
    const AssetSettings *settings = &assets->settings;
    const bool is_map = text_ends_fold(name, ".bsp");
    uint64_t stamp = store_stamp(assets, name, is_map ? settings->external_ents + 2 * settings->external_vis : 0);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        char beside[NAME_SIZE];
        if (path_with_extension(beside, sizeof beside, name, extensions[i]))
            stamp = store_stamp(assets, beside, stamp);
    }
    model_count_skin_files(assets, name, &stamp);
    return stamp;
}

static const Model *hold(Asset *asset)
{
    asset->holders++;
    asset->model.id = asset->id;
    asset->model.name = asset->name;
    return &asset->model;
}

const Model *assets_acquire_model(Assets *assets, const char *name, Error *error)
{
    const uint64_t stamp = stamp_model(assets, name);
    Asset *asset = find_model(assets, ASSET_MODEL, name, stamp);
    if (asset)
        return hold(asset);
    asset = store_add(assets, ASSET_MODEL, name, stamp);
    if (!asset)
        error_write(error, ERROR_MEMORY, "%s: out of memory", name);
    else if (load_file(assets, name, NULL, asset, error))
        return hold(asset);
    else
        store_remove(assets, asset);
    return NULL;
}

static const Model *acquire_placeholder(Assets *assets, const char *name, const Error *cause)
{
    const uint64_t stamp = stamp_model(assets, name);
    Asset *asset = store_find(assets, ASSET_PLACEHOLDER, name, stamp);
    if (asset)
        return hold(asset);
    log_warning(&assets->log, "%s; showing a placeholder", cause->text);
    asset = store_add(assets, ASSET_PLACEHOLDER, name, stamp);
    if (asset && model_make_placeholder(asset))
        return hold(asset);
    if (asset)
        store_remove(assets, asset);
    return NULL;
}

/* A skeletal model beside `name`, or NULL. `original` is NULL if `name` itself did not load. */
static const Model *acquire_stand_in(Assets *assets, const char *name, const char *extension, const Model *original)
{
    char beside[NAME_SIZE];
    FileInfo info = {0};
    files_find(assets->files, name, &info);
    if (!path_with_extension(beside, sizeof beside, name, extension) || !store_has_file(assets, beside, info.game))
        return NULL;
    const uint64_t stamp = store_stamp(assets, name, stamp_model(assets, beside));
    Asset *asset = find_model(assets, ASSET_ENHANCED_MODEL, beside, stamp);
    if (asset)
        return asset->failed ? NULL : hold(asset);
    asset = store_add(assets, ASSET_ENHANCED_MODEL, beside, stamp);
    if (!asset)
        return NULL;
    Error error;
    if (load_file(assets, beside, original, asset, &error))
        return hold(asset);
    log_warning(&assets->log, "%s; using %s instead", error.text, name);
    asset->failed = true;
    arena_free(&asset->arena);
    return NULL;
}

const Model *assets_acquire_drawn_model(Assets *assets, const char *name)
{
    static const char *const extensions[] = {".iqm", ".md3", ".md5mesh"};
    Error error;
    const Model *original = assets_acquire_model(assets, name, &error);
    const bool replaceable = assets->settings.enhanced_models && text_ends_fold(name, ".mdl");
    for (size_t i = 0; replaceable && i < COUNT_OF(extensions); i++) {
        const Model *stand_in = acquire_stand_in(assets, name, extensions[i], original);
        if (stand_in) {
            store_release(original);
            return stand_in;
        }
    }
    return original ? original : acquire_placeholder(assets, name, &error);
}

Bytes assets_skin_files(const Model *model)
{
    return ((const Asset *)(const void *)model)->skin_files;
}

void assets_release_model(Assets *assets, const Model *model)
{
    store_release(model);
}
