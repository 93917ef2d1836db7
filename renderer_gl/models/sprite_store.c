#include "renderer_gl/models/sprite_store.h"

#include "engine/formats/models/sprite.h"
#include "renderer_gl/gpu/texture.h"

#include <stdlib.h>
#include <string.h>

static void read_texel(Image image, const Palette *palette, int x, int y, uint8_t rgba[4])
{
    const size_t at = (size_t)y * (size_t)image.width + (size_t)x;
    if (image.format == IMAGE_RGBA) {
        memcpy(rgba, image.pixels + 4 * at, 4);
        return;
    }
    memcpy(rgba, palette->colours[image.pixels[at]], 3);
    rgba[3] = image.pixels[at] == PALETTE_TRANSPARENT ? 0 : 255;
}

/* Sprites are not lit, so a glow layer is added in at upload, at the finer of the two resolutions. */
static void combine(Image colour, Image glow, const Palette *palette, int width, int height, uint8_t *rgba)
{
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, rgba += 4) {
            uint8_t added[4];
            read_texel(colour, palette, x * colour.width / width, y * colour.height / height, rgba);
            read_texel(glow, palette, x * glow.width / width, y * glow.height / height, added);
            for (int i = 0; i < 3; i++)
                rgba[i] = (uint8_t)int_min(rgba[i] + added[i] * added[3] / 255, 255);
        }
    }
}

static bool has_soft_texel(const uint8_t *rgba, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (rgba[4 * i + 3] != 0 && rgba[4 * i + 3] != 255)
            return true;
    return false;
}

static bool add_image(SpriteStore *store, Gpu *gpu, Image own, Replacement replacement)
{
    const Image colour = replacement.colour.pixels ? replacement.colour : own, glow = replacement.glow;
    const int width = int_max(colour.width, glow.width), height = int_max(colour.height, glow.height);
    const size_t texels = (size_t)width * (size_t)height;
    SpriteTexture *texture = array_add(&store->textures, 1);
    uint8_t *rgba = texture && texels > 0 ? malloc(4 * texels) : NULL;
    if (!rgba)
        return false;
    if (glow.pixels)
        combine(colour, glow, &gpu->palette, width, height, rgba);
    else
        texels_expand(colour, &gpu->palette, EXPAND_HOLES, rgba);
    texels_bleed(rgba, width, height);
    texture->soft = has_soft_texel(rgba, texels);
    /* Without mipmaps, an image far finer than the sprite's own would sparkle. */
    texture->own_texture =
        width > 2 * own.width || !atlas_add(&store->atlas, gpu, rgba, width, height, &texture->place);
    if (texture->own_texture)
        texture->place =
            (AtlasPlace){texture_from_texels(gpu, rgba, width, height, TEXTURE_MIPMAPS | TEXTURE_HOLES), 0, 0, 1, 1};
    free(rgba);
    return true;
}

bool sprite_store_add(SpriteStore *store, Gpu *gpu, const ModelUpload *upload)
{
    const Model *model = upload->model;
    if (sprite_store_find(store, model))
        return true;
    if (!array_extend(&store->sprites, (size_t)model->id.slot + 1))
        return false;
    store->images_used += model->sprite->image_count;
    StoredSprite *stored = &store->sprites.items[model->id.slot];
    if (handle_equal(stored->id, model->id) && !upload->replacements) {
        stored->is_released = false;
        return true;
    }
    store->has_replacements |= upload->replacements != NULL;
    const size_t first = store->textures.count;
    for (uint32_t i = 0; i < model->sprite->image_count; i++)
        if (!add_image(store, gpu, model->sprite->images[i].image,
                       upload->replacements ? upload->replacements[i] : (Replacement){0}))
            return false;
    *stored = (StoredSprite){model->id, first};
    return true;
}

const SpriteTexture *sprite_store_find(const SpriteStore *store, const Model *model)
{
    const uint32_t slot = model->id.slot;
    if (slot >= store->sprites.count || !handle_equal(store->sprites.items[slot].id, model->id) ||
        store->sprites.items[slot].is_released)
        return NULL;
    return store->textures.items + store->sprites.items[slot].first_texture;
}

/* The atlas cannot give up one image, so it starts afresh once the level used less than half of them. */
void sprite_store_release(SpriteStore *store, Gpu *gpu)
{
    for (size_t i = 0; i < store->sprites.count; i++)
        store->sprites.items[i].is_released = true;
    if (store->has_replacements || (store->images_used && 2 * store->images_used < store->textures.count))
        sprite_store_free(store, gpu);
    store->images_used = 0;
}

void sprite_store_free(SpriteStore *store, Gpu *gpu)
{
    for (size_t i = 0; i < store->textures.count; i++)
        if (store->textures.items[i].own_texture)
            gpu_delete_texture(gpu, &store->textures.items[i].place.texture);
    atlas_free(&store->atlas, gpu);
    array_free(&store->sprites);
    array_free(&store->textures);
    store->has_replacements = false;
}
