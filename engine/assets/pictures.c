/* The interface's pictures, and skyboxes. */
#include "engine/assets/image_batch.h"

#include "engine/base/text.h"
#include "engine/formats/images/image_read.h"

#include <string.h>

enum { FONT_SIDE = 128 };

static bool read_image_file(const Assets *assets, const char *name, Asset *asset, Image *image)
{
    asset->is_from_server |= files_overlay_has(assets->files, name);
    ImageBatch batch = {assets};
    Image read = {0};
    image_batch_add_file(&batch, name, DECODE_AS_IS, &read);
    image_batch_finish(&batch, &asset->arena);
    if (read.pixels)
        *image = read;
    return read.pixels != NULL;
}

/* The font has no header, and its holes are colour 0. */
static bool read_font(Bytes lump, Arena *arena, Image *image, Error *error)
{
    const size_t size = (size_t)FONT_SIDE * FONT_SIDE;
    Error no_header;
    if (lump.size == size || !image_read_lmp(lump, image, &no_header)) {
        if (lump.size < size)
            return error_set(error, ERROR_FORMAT, "is cut off");
        *image = (Image){FONT_SIDE, FONT_SIDE, IMAGE_INDEXED, lump.data};
    }
    const size_t count = (size_t)image->width * image->height;
    uint8_t *pixels = arena_copy(arena, image->pixels, count);
    for (size_t i = 0; pixels && i < count; i++)
        pixels[i] = pixels[i] ? pixels[i] : PALETTE_TRANSPARENT;
    image->pixels = pixels;
    return pixels || error_out_of_memory(error);
}

static void read_lump(const Assets *assets, const WadLump *lump, Arena *arena, Image *image)
{
    Error error;
    Image read;
    if (text_equal_fold(lump->name, "conchars") ? read_font(lump->bytes, arena, &read, &error)
                                                : image_read_lmp((Bytes){lump->bytes.data, lump->reach}, &read, &error))
        *image = read;
    else
        log_warning(&assets->log, "gfx.wad: %s: %s", lump->name, error.text);
}

static bool has_holes(Image image)
{
    const size_t count = (size_t)image.width * image.height;
    for (size_t i = 0; i < count; i++)
        if (image.format == IMAGE_RGBA ? image.pixels[4 * i + 3] < 255 : image.pixels[i] == PALETTE_TRANSPARENT)
            return true;
    return false;
}

/* A font with no alpha channel has black, or colour 0, behind its letters. */
static void clear_font_background(Image font)
{
    uint8_t *pixels = (uint8_t *)font.pixels;
    for (size_t i = 0; i < (size_t)font.width * font.height; i++) {
        if (font.format == IMAGE_RGBA && !(pixels[4 * i] | pixels[4 * i + 1] | pixels[4 * i + 2]))
            pixels[4 * i + 3] = 0;
        else if (font.format == IMAGE_INDEXED && pixels[i] == 0)
            pixels[i] = PALETTE_TRANSPARENT;
    }
}

/* `original` is the file that was read already, if any was. */
static bool read_replacement(const Assets *assets, const char *folder, const char *stem, const char *original,
                             size_t lowest_game, Asset *asset)
{
    char place[NAME_SIZE], name[NAME_SIZE], tga[NAME_SIZE];
    Image *image = &asset->picture.image;
    if (!path_join(place, sizeof place, folder, stem) || !image_find(assets, place, lowest_game, name) ||
        text_equal_fold(name, original) || !read_image_file(assets, name, asset, image))
        return false;
    if (has_holes(*image))
        return true;
    /* Mods ship a TGA for the engines that read nothing else, and a PNG beside it that may have lost the alpha. */
    FileInfo info;
    Image other;
    if (files_find(assets->files, name, &info) && text_format(tga, sizeof tga, "%s.tga", place) &&
        !text_equal_fold(tga, name) && store_has_file(assets, tga, info.game) &&
        read_image_file(assets, tga, asset, &other) && has_holes(other))
        *image = other;
    else if (text_equal_fold(path_leaf(stem), "conchars"))
        clear_font_background(*image);
    return true;
}

static void measure(Picture *picture)
{
    if (picture->width == 0) {
        picture->width = picture->image.width;
        picture->height = picture->image.height;
    }
}

/* Game code may leave the extension out, and names the WAD's lumps as if they were in gfx/. */
static void load_picture(const Assets *assets, Asset *asset)
{
    Picture *picture = &asset->picture;
    const char *extension = path_extension(asset->name);
    char stem[NAME_SIZE], lmp[NAME_SIZE];
    if (!path_with_extension(stem, sizeof stem, asset->name, "") || !text_format(lmp, sizeof lmp, "%s.lmp", stem))
        return;
    if (extension[0] && !text_equal_fold(extension, ".lmp") &&
        read_image_file(assets, asset->name, asset, &picture->image))
        return;

    FileInfo info = {0};
    const WadLump *lump = wad_find(&assets->gfx, stem + (text_starts_fold(stem, "gfx/") ? 4 : 0));
    if (lump && !(extension[0] && files_find(assets->files, lmp, NULL))) {
        read_lump(assets, lump, &asset->arena, &picture->image);
        measure(picture);
        if (!read_replacement(assets, "gfx", lump->name, "", assets->gfx_game, asset))
            read_replacement(assets, "textures/wad", lump->name, "", assets->gfx_game, asset);
        return;
    }
    if (files_find(assets->files, lmp, &info))
        read_image_file(assets, lmp, asset, &picture->image);
    measure(picture);
    if (!read_replacement(assets, "", stem, lmp, info.game, asset) && path_leaf(stem) == stem)
        read_replacement(assets, "gfx", stem, "", 0, asset);
}

const Picture *assets_picture(Assets *assets, const char *name)
{
    Asset *asset = store_find(assets, ASSET_PICTURE, name, 0);
    if (!asset) {
        asset = store_add(assets, ASSET_PICTURE, name, 0);
        if (!asset)
            return NULL;
        asset->picture.id = asset->id;
        load_picture(assets, asset);
        measure(&asset->picture);
    }
    return asset->picture.image.pixels ? &asset->picture : NULL;
}

const Picture *assets_game_picture(Assets *assets, const char *name)
{
    char sent[NAME_SIZE] = "gfx.wad/";
    const bool has_extension = *path_extension(name) != '\0';
    const bool was_sent = text_append(sent, sizeof sent, name + (text_starts_fold(name, "gfx/") ? 4 : 0)) &&
                          (has_extension || text_append(sent, sizeof sent, ".lmp")) &&
                          files_overlay_has(assets->files, sent);
    return assets_picture(assets, was_sent ? sent : name);
}

void store_reload_picture(Assets *assets, Asset *asset)
{
    Asset fresh = {.name = asset->name};
    memset(&fresh.picture, 0, sizeof fresh.picture);
    load_picture(assets, &fresh);
    measure(&fresh.picture);
    arena_free(fresh.picture.image.pixels ? &asset->arena : &fresh.arena);
    if (!fresh.picture.image.pixels)
        return;
    asset->arena = fresh.arena;
    asset->id.generation = store_next_generation(assets);
    asset->picture = fresh.picture;
    asset->picture.id = asset->id;
}

const Picture *assets_make_picture(Assets *assets, const char *name, Image image)
{
    Asset *asset = store_find(assets, ASSET_PICTURE, name, 0);
    if (!asset)
        asset = store_add(assets, ASSET_PICTURE, name, 0);
    Arena arena = {0};
    if (!asset || !image.pixels)
        return NULL;
    image.pixels =
        arena_copy(&arena, image.pixels, (size_t)image.width * image.height * (image.format == IMAGE_RGBA ? 4 : 1));
    if (!image.pixels)
        return NULL;
    arena_free(&asset->arena);
    asset->arena = arena;
    asset->id.generation = store_next_generation(assets);
    asset->picture = (Picture){asset->id, image.width, image.height, image};
    return &asset->picture;
}

bool assets_find_sky_face(const Assets *assets, const char *sky, int face, char name[NAME_SIZE])
{
    static const char *const suffixes[SKYBOX_FACES] = {"rt", "bk", "lf", "ft", "up", "dn"};
    static const char *const folders[] = {"gfx/env", "env"};
    for (size_t form = 0; form < 2 * COUNT_OF(folders); form++) {
        char stem[NAME_SIZE];
        if (text_format(stem, sizeof stem, "%s/%s%s%s", folders[form / 2], sky, form % 2 ? "_" : "", suffixes[face]) &&
            image_find(assets, stem, 0, name))
            return true;
    }
    return false;
}

static bool load_skybox(const Assets *assets, Asset *asset, Error *error)
{
    ImageBatch batch = {assets};
    for (int face = 0; face < SKYBOX_FACES; face++) {
        char name[NAME_SIZE];
        if (assets_find_sky_face(assets, asset->name, face, name))
            image_batch_add_file(&batch, name, DECODE_RGBA, &asset->skybox.faces[face]);
    }
    image_batch_finish(&batch, &asset->arena);
    int loaded = 0;
    for (int face = 0; face < SKYBOX_FACES; face++)
        loaded += asset->skybox.faces[face].pixels != NULL;
    if (loaded == 0)
        return error_set(error, ERROR_MISSING, "gfx/env/%s: the skybox has no images", asset->name);
    if (loaded < SKYBOX_FACES)
        log_warning(&assets->log, "gfx/env/%s: the skybox has only %d of its six images", asset->name, loaded);
    asset->skybox.id = asset->id;
    return true;
}

static uint64_t stamp_skybox(const Assets *assets, const char *sky)
{
    uint64_t stamp = 0;
    for (int face = 0; face < SKYBOX_FACES; face++) {
        char name[NAME_SIZE];
        stamp = store_stamp(assets, assets_find_sky_face(assets, sky, face, name) ? name : "", stamp);
    }
    return stamp;
}

const Skybox *assets_acquire_skybox(Assets *assets, const char *name, Error *error)
{
    const uint64_t stamp = stamp_skybox(assets, name);
    Asset *asset = store_find(assets, ASSET_SKYBOX, name, stamp);
    if (!asset) {
        asset = store_add(assets, ASSET_SKYBOX, name, stamp);
        if (!asset) {
            error_write(error, ERROR_MEMORY, "out of memory");
            return NULL;
        }
        if (!load_skybox(assets, asset, error)) {
            store_remove(assets, asset);
            return NULL;
        }
    }
    asset->holders++;
    return &asset->skybox;
}

void assets_release_skybox(Assets *assets, const Skybox *skybox)
{
    store_release(skybox);
}
