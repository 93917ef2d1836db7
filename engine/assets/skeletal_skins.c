/* Finds the skins of a skeletal model, by the names of its meshes' materials. */
#include "engine/assets/image_batch.h"
#include "engine/assets/models.h"

#include "engine/base/text.h"
#include "engine/formats/models/skeletal.h"

enum { MOST_MATERIALS = 1 << 16, SKIN_FRAMES_PER_SECOND = 10 };

/* Frame F of skin S is BASE_SS_FF. A skin of one frame may be BASE_S instead, and skin 0 may be BASE itself. */
static bool find_skin_frame(const Assets *assets, const char *base, uint32_t skin, uint32_t frame, char stem[NAME_SIZE])
{
    char name[NAME_SIZE];
    return (text_format(stem, NAME_SIZE, "%s_%02u_%02u", base, skin, frame) && image_find(assets, stem, 0, name)) ||
           (frame == 0 && skin == 0 && text_copy(stem, NAME_SIZE, base) && image_find(assets, stem, 0, name)) ||
           (frame == 0 && text_format(stem, NAME_SIZE, "%s_%u", base, skin) && image_find(assets, stem, 0, name));
}

/* A material may be a file's name, with an extension that is no longer right, or a path on the artist's disk. */
static bool find_base(const Assets *assets, const char *model_name, const char *material, char base[NAME_SIZE])
{
    char whole[NAME_SIZE], bare[NAME_SIZE], beside[NAME_SIZE], stem[NAME_SIZE];
    text_copy(whole, sizeof whole, material[0] ? material : path_leaf(model_name));
    for (char *at = strchr(whole, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    path_with_extension(bare, sizeof bare, whole, "");
    path_folder(beside, sizeof beside, model_name);
    const char *const names[] = {whole, bare, path_leaf(bare)};
    const char *const folders[] = {beside, "progs", "textures/models", "textures", ""};
    for (size_t name = 0; name < COUNT_OF(names); name++)
        for (size_t folder = 0; folder < COUNT_OF(folders); folder++)
            if (path_join(base, NAME_SIZE, folders[folder], names[name]) && find_skin_frame(assets, base, 0, 0, stem))
                return true;
    return false;
}

bool model_find_material(const Assets *assets, const char *model_name, const char *material, char stem[NAME_SIZE])
{
    char base[NAME_SIZE];
    return find_base(assets, model_name, material, base) && find_skin_frame(assets, base, 0, 0, stem);
}

static uint32_t count_frames(const Assets *assets, const char *base, uint32_t skin)
{
    char stem[NAME_SIZE];
    uint32_t count = 0;
    while (base && count < MOST_SKIN_FRAMES && find_skin_frame(assets, base, skin, count, stem))
        count++;
    return count;
}

Replacement *model_make_skins(Skeletal *model, const uint32_t frame_counts[MOST_SKINS], Arena *arena)
{
    Cycle skins[MOST_SKINS];
    uint32_t skin_count = 0, look_count = 0;
    float *ends = ARENA_NEW(arena, float, MOST_SKIN_FRAMES);
    for (int i = 0; ends && i < MOST_SKIN_FRAMES; i++)
        ends[i] = (float)(i + 1) / SKIN_FRAMES_PER_SECOND;
    for (; skin_count < MOST_SKINS; skin_count++) {
        const uint32_t frames = frame_counts[skin_count];
        if (frames == 0 || (uint64_t)(look_count + frames) * model->mesh_count > MOST_MATERIALS)
            break;
        skins[skin_count] = (Cycle){look_count, frames, ends};
        look_count += frames;
    }
    if (skin_count > 0) {
        model->skins = arena_copy(arena, skins, skin_count * sizeof *skins);
        model->skin_count = skin_count;
        model->look_count = look_count;
    }
    const size_t count = (size_t)model->look_count * model->mesh_count;
    Replacement *materials = ARENA_NEW(arena, Replacement, count);
    if (!ends || !model->skins || !materials)
        return NULL;
    for (size_t i = 0; i < count; i++)
        materials[i] = model->materials[0];
    model->materials = materials;
    return materials;
}

/* A skin has as many frames as the mesh that has most. */
static Replacement *make_looks(const Assets *assets, const char *const *bases, Skeletal *model, Arena *arena)
{
    uint32_t counts[MOST_SKINS] = {0};
    for (uint32_t skin = 0; skin < MOST_SKINS && (skin == 0 || counts[skin - 1]); skin++)
        for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++)
            counts[skin] = (uint32_t)size_max(counts[skin], count_frames(assets, bases[mesh], skin));
    char stem[NAME_SIZE];
    for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
        if (bases[mesh] &&
            ((counts[MOST_SKINS - 1] && find_skin_frame(assets, bases[mesh], MOST_SKINS, 0, stem)) ||
             (counts[0] == MOST_SKIN_FRAMES && find_skin_frame(assets, bases[mesh], 0, counts[0], stem)))) {
            log_warning(&assets->log, "%s: is past the limit of %d skins, or frames of one", stem, MOST_SKINS);
            break;
        }
    }
    return model_make_skins(model, counts, arena);
}

/* A mesh that lacks a skin keeps its first. */
static void add_mesh(ImageBatch *batch, const Skeletal *model, const char *base, Replacement *first_material)
{
    for (uint32_t skin = 0; skin < model->skin_count; skin++) {
        const uint32_t own = count_frames(batch->assets, base, skin) ? skin : 0;
        const uint32_t frames = count_frames(batch->assets, base, own);
        for (uint32_t frame = 0; frames && frame < model->skins[skin].count; frame++) {
            char stem[NAME_SIZE];
            const size_t look = model->skins[skin].first + frame;
            if (!find_skin_frame(batch->assets, base, own, frame % frames, stem))
                continue;
            image_batch_add_skin(batch, stem, 0, DECODE_AS_IS, first_material + look * model->mesh_count);
            image_batch_add_normal_map(batch, stem, 0, first_material + look * model->mesh_count);
        }
    }
}

bool model_load_skins(const Assets *assets, const ModelFile *file, Skeletal *model, Arena *arena)
{
    const char **bases = ARENA_NEW(file->scratch, const char *, model->mesh_count);
    if (!bases)
        return false;
    bool warned = false;
    for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
        char base[NAME_SIZE];
        const char *material = model->meshes[mesh].material;
        if (find_base(assets, file->name, material, base)) {
            bases[mesh] = arena_copy_text(file->scratch, base);
        } else if (!warned) {
            log_warning(&assets->log, "%s: found no image for the material \"%s\"", file->name, material);
            warned = true;
        }
    }
    Replacement *materials = make_looks(assets, bases, model, arena);
    if (!materials)
        return false;
    ImageBatch batch = {assets, file->skin_files};
    for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++)
        add_mesh(&batch, model, bases[mesh], materials + mesh);
    image_batch_finish(&batch, arena);
    return true;
}
