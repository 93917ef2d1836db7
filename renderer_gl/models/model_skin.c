#include "renderer_gl/models/model_skin.h"

#include "renderer_gl/gpu/texture.h"

#include <stdlib.h>

static size_t texel_count(Image image)
{
    return (size_t)image.width * (size_t)image.height;
}

/* A texture pack's image, whose alpha either cuts holes or, for a glow, only dims it. It ends up solid otherwise. */
static GLuint upload_fine_image(Gpu *gpu, Image image, bool holes, bool is_glow)
{
    const size_t count = texel_count(image);
    uint8_t *rgba = count ? malloc(4 * count) : NULL;
    if (!rgba)
        return 0;
    texels_expand(image, &gpu->palette, EXPAND_HOLES, rgba);
    if (is_glow)
        texels_premultiply(rgba, count);
    if (!holes)
        texels_make_opaque(rgba, count);
    const GLuint texture =
        texture_from_texels(gpu, rgba, image.width, image.height, TEXTURE_MIPMAPS | (holes ? TEXTURE_HOLES : 0));
    free(rgba);
    return texture;
}

static bool has_clear_texel(Image image)
{
    for (size_t i = 0; image.format == IMAGE_RGBA && i < texel_count(image); i++)
        if (image.pixels[4 * i + 3] < 128)
            return true;
    return false;
}

/* The smoothed edges of plain holes are far less than a tenth of an image. */
static bool is_soft(Image image)
{
    if (!image.pixels || image.format != IMAGE_RGBA)
        return false;
    size_t between = 0;
    for (size_t i = 0; i < texel_count(image); i++)
        between += image.pixels[4 * i + 3] >= 32 && image.pixels[4 * i + 3] < 224;
    return between * 10 > texel_count(image);
}

static uint8_t layer_brightness(Image layer, Image over, size_t texel)
{
    if (!layer.pixels)
        return 0;
    const size_t x = texel % (size_t)over.width * (size_t)layer.width / (size_t)over.width;
    const size_t y = texel / (size_t)over.width * (size_t)layer.height / (size_t)over.height;
    const uint8_t *rgba = layer.pixels + 4 * (y * (size_t)layer.width + x);
    return (uint8_t)((rgba[0] + rgba[1] + rgba[2]) * rgba[3] / (3 * 255));
}

/* Adds the shirt and pants layers to an RGBA image in the palette's own colours for them, and makes the dye that
 * write_dye describes. The shader then treats it as it does any skin. */
static bool upload_dressed_image(ModelSkin *skin, Gpu *gpu, Image image, const Replacement *layers)
{
    enum { SHADE = 12 }; /* of white in a layer, within a row of the palette */
    const size_t count = texel_count(image);
    uint8_t *dressed = malloc(8 * count);
    if (!dressed)
        return false;
    uint8_t *dye = dressed + 4 * count;
    const uint8_t *shirt = gpu->palette.colours[PALETTE_SHIRT + SHADE];
    const uint8_t *pants = gpu->palette.colours[PALETTE_PANTS + SHADE];
    for (size_t i = 0; i < count; i++) {
        uint8_t *shares = dye + 4 * i;
        shares[0] = layer_brightness(layers->shirt, image, i);
        shares[1] = layer_brightness(layers->pants, image, i);
        shares[2] = (uint8_t)(shares[0] * SHADE / 15);
        shares[3] = (uint8_t)(shares[1] * SHADE / 15);
        for (size_t channel = 0; channel < 3; channel++) {
            const int added = (shirt[channel] * shares[0] + pants[channel] * shares[1]) / 255;
            dressed[4 * i + channel] = (uint8_t)int_min(image.pixels[4 * i + channel] + added, 255);
        }
        dressed[4 * i + 3] = image.pixels[4 * i + 3];
    }
    skin->colour = upload_fine_image(gpu, (Image){image.width, image.height, IMAGE_RGBA, dressed}, skin->holes, false);
    skin->dye = texture_from_texels(gpu, dye, image.width, image.height, TEXTURE_MIPMAPS);
    free(dressed);
    return true;
}

bool model_skin_create(ModelSkin *skin, Gpu *gpu, Image own, Replacement replacement, bool holes, bool repeats)
{
    static const uint8_t grey[4] = {128, 128, 128, 255};
    Image image = replacement.colour.pixels ? replacement.colour : own;
    if (!image.pixels)
        image = (Image){1, 1, IMAGE_RGBA, grey};
    *skin =
        (ModelSkin){.holes = holes && (image.format == IMAGE_INDEXED || has_clear_texel(image)), .repeats = repeats};

    skin->soft = skin->holes && is_soft(own);
    skin->fine = image.format == IMAGE_RGBA || replacement.colour.pixels;
    if (own.format == IMAGE_INDEXED)
        skin->indexed = own;
    skin->normal_map_kind = normal_map_kind(gpu, &replacement);
    if (skin->normal_map_kind != NORMAL_MAP_NONE)
        skin->normal_map = normal_map_texture(gpu, image, &replacement);
    skin->dressed = image.format == IMAGE_RGBA && (replacement.shirt.pixels || replacement.pants.pixels);
    if (skin->dressed) {
        if (!upload_dressed_image(skin, gpu, image, &replacement))
            return false;
    } else if (skin->fine) {
        skin->colour = upload_fine_image(gpu, image, skin->holes, false);
    } else {
        /* Skins of this kind have no mipmaps, which would smear the far side of a seam over the near one. */
        const bool layered = holes || replacement.glow.pixels;
        skin->colour = texture_from_image(gpu, image,
                                          holes     ? EXPAND_HOLES
                                          : layered ? EXPAND_PLAIN
                                                    : EXPAND_LIT_MASK,
                                          holes ? TEXTURE_HOLES : 0);
        if (holes && !replacement.glow.pixels && texels_have_fullbright(image, true))
            skin->glow = texture_from_image(gpu, image, EXPAND_ONLY_BRIGHT | EXPAND_LIT_MASK | EXPAND_HOLES, 0);
    }
    if (replacement.glow.pixels)
        skin->glow = upload_fine_image(gpu, replacement.glow, false, true);
    return skin->colour != 0 && (skin->normal_map != 0 || skin->normal_map_kind == NORMAL_MAP_NONE);
}

void model_skin_destroy(ModelSkin *skin, Gpu *gpu)
{
    gpu_delete_texture(gpu, &skin->colour);
    gpu_delete_texture(gpu, &skin->glow);
    gpu_delete_texture(gpu, &skin->normal_map);
    gpu_delete_texture(gpu, &skin->dye);
    gpu_delete_texture(gpu, &skin->indices);
}

uint32_t model_skin_switches(const ModelSkin *skin, const Scene *scene, bool recoloured)
{
    if (scene->settings->lightmap_only)
        return SKIN_BLANK;
    uint32_t switches = skin->holes ? SKIN_HOLES : 0;
    if ((skin->indexed.pixels || skin->dressed) && recoloured && !scene->model_settings->no_colours)
        switches |= SKIN_DYED;
    if (!skin->fine && render_settings_use_colormap(scene->settings))
        return switches | SKIN_SOFTWARE;
    if (scene->settings->fullbrights)
        switches |= skin->glow ? SKIN_GLOW : skin->holes ? 0 : SKIN_MASKED;
    return switches;
}

/* Palette indices cannot be filtered, but these can: for the shirt and for the pants, whether a texel is part of it,
 * and then its shade within the row. */
static void write_dye(Image image, uint8_t *rgba)
{
    for (size_t i = 0; i < texel_count(image); i++, rgba += 4) {
        const int shade = image.pixels[i] % PALETTE_ROW, row = image.pixels[i] - shade;
        rgba[0] = row == PALETTE_SHIRT ? 255 : 0;
        rgba[1] = row == PALETTE_PANTS ? 255 : 0;
        rgba[2] = (uint8_t)(rgba[0] / 15 * shade);
        rgba[3] = (uint8_t)(rgba[1] / 15 * shade);
    }
}

static GLuint upload_dye(Gpu *gpu, Image image)
{
    uint8_t *rgba = image.pixels ? malloc(4 * texel_count(image)) : NULL;
    if (!rgba)
        return 0;
    write_dye(image, rgba);
    const GLuint texture = texture_from_texels(gpu, rgba, image.width, image.height, 0);
    free(rgba);
    return texture;
}

static GLuint upload_indices(Gpu *gpu, Image image)
{
    const int width = int_min(image.width, gpu->limits.texture_size);
    const int height = int_min(image.height, gpu->limits.texture_size);
    uint8_t *indices = malloc(texel_count(image));
    if (!indices)
        return 0;
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < width; x++)
            indices[y * width + x] = image.pixels[y * image.height / height * image.width + x * image.width / width];
    GLuint texture = 0;
    gpu_edit_texture(gpu, GL_TEXTURE_2D, &texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, indices);
    gpu->stats.bytes_uploaded += (size_t)width * (size_t)height;
    free(indices);
    return texture;
}

void model_skin_bind(ModelSkin *skin, Gpu *gpu, uint32_t switches)
{
    if (switches & SKIN_SOFTWARE) {
        if (!skin->indices)
            skin->indices = upload_indices(gpu, skin->indexed);
        gpu_bind_texture(gpu, UNIT_SKIN, GL_TEXTURE_2D, skin->indices, SAMPLER_NEAREST);
        gpu_bind_texture(gpu, UNIT_COLOURS, GL_TEXTURE_2D, gpu->shades_texture, SAMPLER_NEAREST);
        return;
    }
    const SamplerKind unmipped = skin->repeats ? SAMPLER_UNMIPPED : SAMPLER_UNMIPPED_CLAMP;
    const SamplerKind sampler = !skin->fine ? unmipped : skin->repeats ? SAMPLER_SURFACE : SAMPLER_SURFACE_CLAMP;
    if (switches & SKIN_DYED) {
        if (!skin->dye)
            skin->dye = upload_dye(gpu, skin->indexed);
        gpu_bind_texture(gpu, UNIT_DYE, GL_TEXTURE_2D, skin->dye, skin->dressed ? sampler : unmipped);
        gpu_bind_texture(gpu, UNIT_COLOURS, GL_TEXTURE_2D, gpu->palette_texture, SAMPLER_LINEAR);
    }
    if (switches & PIXEL_BUMPED)
        gpu_bind_texture(gpu, UNIT_NORMAL_MAP, GL_TEXTURE_2D, skin->normal_map,
                         skin->repeats ? SAMPLER_SURFACE : SAMPLER_SURFACE_CLAMP);
    if (switches & SKIN_GLOW)
        gpu_bind_texture(gpu, UNIT_GLOW, GL_TEXTURE_2D, skin->glow, sampler);
    gpu_bind_texture(gpu, UNIT_SKIN, GL_TEXTURE_2D, skin->colour, sampler);
}
