/* Gives an MD3 model the images that its .skin files name. MODEL.md3_N.skin is skin N, and a surface that it names more
 * than once plays those images in turn. */
#include "engine/assets/image_batch.h"
#include "engine/assets/models.h"

#include "engine/base/text.h"
#include "engine/formats/models/md3.h"

/* The images that one skin gives one surface. */
typedef struct {
    const char **images;
    uint32_t count;
} SkinFrames;

static bool skin_file_name(const char *model_name, uint32_t skin, char name[NAME_SIZE])
{
    return text_format(name, NAME_SIZE, "%s_%u.skin", model_name, skin);
}

uint32_t model_count_skin_files(const Assets *assets, const char *model_name, uint64_t *stamp)
{
    char name[NAME_SIZE];
    uint32_t count = 0;
    for (; count < MOST_SKINS && skin_file_name(model_name, count, name) && store_has_file(assets, name, 0); count++)
        if (stamp)
            *stamp = store_stamp(assets, name, *stamp);
    return count;
}

/* The stem of the image's file, or NULL. */
static const char *find_image(const Assets *assets, const ModelFile *file, const char *image)
{
    char stem[NAME_SIZE];
    return model_find_material(assets, file->name, image, stem) ? arena_copy_text(file->scratch, stem) : NULL;
}

/* Quake III's name for a surface that is not drawn. */
static bool is_hidden(const char *image)
{
    return text_equal_fold(path_leaf(image), "nodraw");
}

static bool find_skin_frames(const Assets *assets, const ModelFile *file, const SkinFile *skin, const char *surface,
                             SkinFrames *frames)
{
    const char *images[MOST_SKIN_FRAMES];
    for (size_t i = 0, named = 0; i < skin->count && named < MOST_SKIN_FRAMES; i++) {
        const SkinLine *line = &skin->lines[i];
        if (!text_equal_fold(line->surface, surface))
            continue;
        named++;
        images[frames->count] = is_hidden(line->image) ? line->image : find_image(assets, file, line->image);
        frames->count += images[frames->count] != NULL;
        if (named == 1 && frames->count == 0)
            log_warning(&assets->log, "%s: found no image \"%s\" for the surface \"%s\"", file->name, line->image,
                        surface);
    }
    return !frames->count ||
           (frames->images = arena_copy(file->scratch, images, frames->count * sizeof *images)) != NULL;
}

/* Fills a list of frames for each mesh. One that the file leaves out keeps what it has in the first skin, or its own
 * material. */
static bool read_skin(const Assets *assets, const ModelFile *file, const Skeletal *model, uint32_t skin,
                      SkinFrames *skin_frames)
{
    char name[NAME_SIZE];
    Bytes bytes = {0};
    SkinFile lines;
    skin_file_name(file->name, skin, name);
    writer_text(file->skin_files, name);
    store_read_optional(assets, name, 0, file->scratch, &bytes);
    Error error;
    if (!md3_parse_skin(bytes, file->scratch, &lines, &error)) {
        if (error.kind == ERROR_MEMORY)
            return false;
        log_warning(&assets->log, "%s: %s", name, error.text);
    }
    for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
        SkinFrames *frames = &skin_frames[(size_t)skin * model->mesh_count + mesh];
        if (!find_skin_frames(assets, file, &lines, model->meshes[mesh].name, frames))
            return false;
        if (frames->count == 0 && skin > 0) {
            *frames = skin_frames[mesh];
        } else if (frames->count == 0) {
            const char *own = find_image(assets, file, model->meshes[mesh].material);
            *frames = (SkinFrames){arena_copy(file->scratch, &own, sizeof own)};
            frames->count = own && frames->images;
        }
    }
    return true;
}

static void add_skin(ImageBatch *batch, const Skeletal *model, const Cycle *skin, const SkinFrames *skin_frames,
                     Replacement *all)
{
    static const uint8_t clear[4] = {0};
    for (uint32_t frame = 0; frame < skin->count; frame++) {
        Replacement *materials = all + (size_t)(skin->first + frame) * model->mesh_count;
        for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
            const char *image =
                skin_frames[mesh].count ? skin_frames[mesh].images[frame % skin_frames[mesh].count] : NULL;
            if (image && is_hidden(image))
                materials[mesh].colour = (Image){1, 1, IMAGE_RGBA, clear};
            else if (image && image_batch_add_skin(batch, image, 0, DECODE_AS_IS, &materials[mesh]))
                image_batch_add_normal_map(batch, image, 0, &materials[mesh]);
        }
    }
}

bool model_load_skin_files(const Assets *assets, const ModelFile *file, Skeletal *model, Arena *arena)
{
    const uint32_t skin_count = model_count_skin_files(assets, file->name, NULL);
    SkinFrames *skin_frames = ARENA_NEW(file->scratch, SkinFrames, (size_t)skin_count * model->mesh_count);
    uint32_t frame_counts[MOST_SKINS] = {0};
    for (uint32_t skin = 0; skin < skin_count; skin++) {
        if (!skin_frames || !read_skin(assets, file, model, skin, skin_frames))
            return false;
        frame_counts[skin] = 1;
        for (size_t mesh = 0; mesh < model->mesh_count; mesh++)
            frame_counts[skin] =
                (uint32_t)size_max(frame_counts[skin], skin_frames[skin * model->mesh_count + mesh].count);
    }
    Replacement *materials = model_make_skins(model, frame_counts, arena);
    if (!materials)
        return false;
    ImageBatch batch = {assets, file->skin_files};
    for (size_t skin = 0; skin < model->skin_count; skin++)
        add_skin(&batch, model, &model->skins[skin], skin_frames + skin * model->mesh_count, materials);
    image_batch_finish(&batch, arena);
    return true;
}
