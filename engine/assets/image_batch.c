#include "engine/assets/image_batch.h"

#include "engine/base/text.h"
#include "engine/formats/images/image_read.h"

struct ImageFile {
    const char *name;
    DecodeMode mode;
    size_t allowance, cost; /* in bytes */
    bool done, cut_short;
    Replacement result;
    Arena arena;
    Error error;
};

struct ImageWish {
    uint32_t file;
    Image *image;
    Image *fullbrights; /* may be NULL */
};

bool image_find(const Assets *assets, const char *stem, size_t lowest_game, char name[NAME_SIZE])
{
    static const char *const extensions[] = {"png", "tga", "jpg", "jpeg", "dds", "bmp", "pcx", "lmp"};
    bool found = false;
    char candidate[NAME_SIZE];
    /* Most images have no replacement of any kind, which one search shows. */
    if (!text_copy(candidate, sizeof candidate, stem) || !text_append(candidate, sizeof candidate, ".") ||
        !files_has_prefix(assets->files, candidate))
        return false;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        FileInfo info;
        if (text_format(candidate, sizeof candidate, "%s.%s", stem, extensions[i]) &&
            files_find(assets->files, candidate, &info) && info.game >= lowest_game) {
            found = text_copy(name, NAME_SIZE, candidate);
            lowest_game = info.game + 1;
        }
    }
    return found;
}

static bool keep_wish(ImageBatch *batch, const char *name, DecodeMode mode, ImageWish wish)
{
    char key[NAME_SIZE + 1];
    text_format(key, sizeof key, "%c%s", '0' + (int)mode, name);
    if (!name_map_find(&batch->keys, key, &wish.file)) {
        wish.file = (uint32_t)batch->files.count;
        const char *kept = arena_copy_text(&batch->scratch, key);
        if (!kept || !array_push(&batch->files, (ImageFile){kept + 1, mode}) ||
            !name_map_set(&batch->keys, kept, wish.file))
            return false;
    }
    return array_push(&batch->wishes, wish);
}

static bool add_wish(ImageBatch *batch, const char *name, DecodeMode mode, ImageWish wish)
{
    const bool kept = keep_wish(batch, name, mode, wish);
    if (!kept)
        log_warning(&batch->assets->log, "%s: out of memory", name);
    return kept;
}

bool image_batch_add_file(ImageBatch *batch, const char *name, DecodeMode mode, Image *image)
{
    return files_find(batch->assets->files, name, NULL) && add_wish(batch, name, mode, (ImageWish){.image = image});
}

static bool add_layer(ImageBatch *batch, const char *stem, const char *suffix, size_t lowest_game, Image *layer)
{
    char layer_stem[NAME_SIZE], name[NAME_SIZE];
    return text_format(layer_stem, sizeof layer_stem, "%s%s", stem, suffix) &&
           image_find(batch->assets, layer_stem, lowest_game, name) &&
           image_batch_add_file(batch, name, DECODE_RGBA, layer);
}

/* Raises `game` to the colour image's folder, since a layer from below it was made for another image. */
static bool add_colour_and_glow(ImageBatch *batch, const char *stem, size_t *game, DecodeMode mode, Replacement *layers)
{
    char name[NAME_SIZE];
    FileInfo colour;
    if (!image_find(batch->assets, stem, *game, name) || !files_find(batch->assets->files, name, &colour) ||
        !add_wish(batch, name, mode, (ImageWish){.image = &layers->colour, .fullbrights = &layers->glow}))
        return false;
    *game = colour.game;
    if (!add_layer(batch, stem, "_glow", *game, &layers->glow))
        add_layer(batch, stem, "_luma", *game, &layers->glow);
    return true;
}

bool image_batch_add_layers(ImageBatch *batch, const char *stem, size_t lowest_game, DecodeMode mode,
                            Replacement *layers)
{
    return add_colour_and_glow(batch, stem, &lowest_game, mode, layers);
}

bool image_batch_add_skin(ImageBatch *batch, const char *stem, size_t lowest_game, DecodeMode mode, Replacement *layers)
{
    if (!add_colour_and_glow(batch, stem, &lowest_game, mode, layers))
        return false;
    add_layer(batch, stem, "_shirt", lowest_game, &layers->shirt);
    add_layer(batch, stem, "_pants", lowest_game, &layers->pants);
    return true;
}

bool image_batch_add_normal_map(ImageBatch *batch, const char *stem, size_t lowest_game, Replacement *layers)
{
    char name[NAME_SIZE];
    FileInfo colour = {.game = lowest_game};
    if (image_find(batch->assets, stem, lowest_game, name))
        files_find(batch->assets->files, name, &colour);
    const bool shaped = add_layer(batch, stem, "_norm", colour.game, &layers->normal) ||
                        add_layer(batch, stem, "_bump", colour.game, &layers->bump);
    return add_layer(batch, stem, "_gloss", colour.game, &layers->gloss) || shaped;
}

static bool has_fullbrights(Image indexed, bool holes)
{
    for (size_t i = 0; i < (size_t)indexed.width * indexed.height; i++)
        if (indexed.pixels[i] >= PALETTE_FIRST_FULLBRIGHT && !(holes && indexed.pixels[i] == PALETTE_TRANSPARENT))
            return true;
    return false;
}

static void expand(ImageFile *file, const Palette *palette)
{
    const Image indexed = file->result.colour;
    const bool holes = file->mode == DECODE_LIT_HOLES || file->mode == DECODE_RGBA_HOLES;
    const bool glows = (file->mode == DECODE_LIT || file->mode == DECODE_LIT_HOLES) && has_fullbrights(indexed, holes);
    file->result.colour = image_expand(indexed, palette, glows ? EXPAND_LIT : EXPAND_ALL, holes, &file->arena);
    if (glows)
        file->result.glow = image_expand(indexed, palette, EXPAND_FULLBRIGHT, holes, &file->arena);
    if (!file->result.colour.pixels || (glows && !file->result.glow.pixels))
        error_write(&file->error, ERROR_MEMORY, "%s: out of memory", file->name);
}

/* Other engines show what there is of a TGA or an LMP whose last rows are missing. */
static void try_padding(ImageFile *file, Bytes *bytes, Arena *scratch)
{
    const Bytes padded = assets_pad_file(*bytes, scratch);
    file->cost = 4 * image_count_pixels(padded);
    file->cut_short = file->cost > 0;
    if (file->cut_short)
        *bytes = padded;
}

static void decode(void *context, size_t index)
{
    const ImageBatch *batch = context;
    const Palette *palette = &batch->assets->palette;
    ImageFile *file = &batch->files.items[index];
    Arena scratch = {0};
    Bytes bytes;
    if (file->done)
        return;
    file->done = true;
    if (files_read(batch->assets->files, file->name, &scratch, &bytes, &file->error)) {
        file->cost = 4 * image_count_pixels(bytes);
        if (!file->cost && (text_ends_fold(file->name, ".tga") || text_ends_fold(file->name, ".lmp")))
            try_padding(file, &bytes, &scratch);
        file->done = file->cost <= file->allowance;
    }
    if (file->done && file->error.kind == ERROR_NONE) {
        if (!image_read(bytes, palette, &file->arena, &file->result.colour, &file->error))
            error_prepend(&file->error, "%s", file->name);
        else if (file->result.colour.format == IMAGE_INDEXED && file->mode != DECODE_AS_IS)
            expand(file, palette);
    }
    arena_free(&scratch);
}

/* Each file first gets an even share of the room. Those that need more then take what is left, in their order. */
static void decode_what_fits(ImageBatch *batch)
{
    ImageFile *const first = batch->files.items, *const end = first + batch->files.count;
    size_t room = store_bytes_left(batch->assets);
    for (ImageFile *file = first; file < end; file++)
        file->allowance = room / batch->files.count;
    jobs_run(&batch->assets->jobs, decode, batch, batch->files.count);

    for (const ImageFile *file = first; file < end; file++)
        room -= file->done ? file->cost : 0;
    bool any_waits = false;
    for (ImageFile *file = first; file < end; file++) {
        if (!file->done && file->cost > room)
            file->done = !store_over_budget(file->name, &file->error);
        room -= file->done ? 0 : file->cost;
        file->allowance = file->cost;
        any_waits |= !file->done;
    }
    if (any_waits)
        jobs_run(&batch->assets->jobs, decode, batch, batch->files.count);
}

void image_batch_finish(ImageBatch *batch, Arena *arena)
{
    if (batch->files.count)
        decode_what_fits(batch);
    for (size_t i = 0; i < batch->files.count; i++) {
        ImageFile *file = &batch->files.items[i];
        if (batch->names)
            writer_text(batch->names, file->name);
        if (file->error.kind != ERROR_NONE) {
            log_warning(&batch->assets->log, "%s", file->error.text);
            file->result = (Replacement){0};
            arena_free(&file->arena);
        } else if (file->cut_short) {
            log_warning(&batch->assets->log, "%s: is cut off; using what is there", file->name);
        }
        arena_adopt(arena, &file->arena);
    }
    for (size_t i = 0; i < batch->wishes.count; i++) {
        const ImageWish *wish = &batch->wishes.items[i];
        const Replacement *result = &batch->files.items[wish->file].result;
        if (result->colour.pixels)
            *wish->image = result->colour;
        if (result->glow.pixels && wish->fullbrights)
            *wish->fullbrights = result->glow;
    }
    array_free(&batch->files);
    array_free(&batch->wishes);
    name_map_free(&batch->keys);
    arena_free(&batch->scratch);
}
