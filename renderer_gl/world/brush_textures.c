#include "renderer_gl/world/brush_textures.h"

#include "renderer_gl/gpu/texture.h"
#include "renderer_gl/world/brush_texels.h"
#include "renderer_gl/world/sky.h"

#include <stdlib.h>

enum {
    MAX_LAYERS = 256,          /* a vertex names its layer in a byte */
    SMALLEST_SIDE = 64,        /* smaller textures are tiled up to this */
    CHEAP_SIDE = 128,          /* up to this, any amount of tiling is worth the draw that it saves */
    MAX_COSTLY_REPEATS = 2,    /* and above it, this much */
    BATCH_BYTES = 8 * 1048576, /* of texels that are worked out at once */
};

enum { COLOUR, GLOW, NORMAL_MAP, SOURCES };

/* One layer to be worked out and uploaded. */
typedef struct {
    LayerSource source;
    GLuint texture;
    int layer;
    size_t offset;
} LayerJob;

typedef struct {
    Gpu *gpu;
    const Bsp *bsp;
    const Replacement *replacements;
    bool indexed;
    BrushTextures *out;
    ARRAY(LayerJob) jobs;
    ARRAY(uint8_t) texels;
    size_t first_job; /* of the batch */
} Builder;

static void mark_used(const Bsp *bsp, BrushTexture *textures)
{
    for (uint32_t i = 0; i < bsp->face_count; i++)
        textures[bsp->faces[i].texture].used = true;
    for (uint32_t i = 0; i < bsp->texture_count; i++)
        for (int set = 0; set < 2 && textures[i].used; set++)
            for (uint32_t frame = 0; frame < bsp->textures[i].frame_counts[set]; frame++)
                textures[bsp->textures[i].frames[set][frame]].used = true;
}

static bool is_power_of_two(int number)
{
    return (number & (number - 1)) == 0;
}

/* Tiling a texture whose sides are powers of two changes neither it nor its mip levels. */
static void choose_repeats(Image image, int repeats[2])
{
    const int side = int_max(int_max(image.width, image.height), SMALLEST_SIDE);
    const bool worth_it = side <= CHEAP_SIDE || side <= MAX_COSTLY_REPEATS * int_min(image.width, image.height);
    if (worth_it && is_power_of_two(image.width) && is_power_of_two(image.height)) {
        repeats[0] = side / image.width;
        repeats[1] = side / image.height;
    }
}

static bool fits(const Gpu *gpu, Image image, const int repeats[2])
{
    return image.width <= gpu->limits.texture_size / repeats[0] &&
           image.height <= gpu->limits.texture_size / repeats[1];
}

static Extent layer_size(const Gpu *gpu, Image image, const int repeats[2])
{
    Extent size = {image.width * repeats[0], image.height * repeats[1]};
    while (int_max(size.width, size.height) > gpu->limits.texture_size)
        size = brush_texels_level_size(size, 1);
    return size;
}

static const Replacement *layers_of(const Builder *builder, uint32_t index)
{
    return builder->replacements ? &builder->replacements[index] : NULL;
}

/* A liquid's texture shows no shape, so no normal map is generated from it. */
static NormalMapKind normal_map_of(const Builder *builder, uint32_t index)
{
    const NormalMapKind kind =
        builder->indexed ? NORMAL_MAP_NONE : normal_map_kind(builder->gpu, layers_of(builder, index));
    return kind == NORMAL_MAP_GUESSED && builder->bsp->textures[index].kind & SURFACE_LIQUID ? NORMAL_MAP_NONE : kind;
}

/* A source that the texture does not have is zeroed. */
static void choose_images(const Builder *builder, uint32_t index, LayerSource sources[SOURCES])
{
    const BspTexture *texture = &builder->bsp->textures[index];
    const Replacement replacement = builder->replacements ? builder->replacements[index] : (Replacement){0};
    const Image own = {texture->width, texture->height, IMAGE_INDEXED, texture->mips[0]};
    const Image colour = replacement.colour.pixels ? replacement.colour : own;
    const bool fence = texture->kind == SURFACE_FENCE, liquid = texture->kind & SURFACE_LIQUID;
    sources[COLOUR] = (LayerSource){fence ? LAYER_FENCE : LAYER_PLAIN, colour, texture};
    sources[GLOW] = sources[NORMAL_MAP] = (LayerSource){0};
    if (normal_map_of(builder, index) != NORMAL_MAP_NONE)
        sources[NORMAL_MAP] = (LayerSource){LAYER_NORMAL_MAP, normal_map_lead(colour, layers_of(builder, index)),
                                            .layers = layers_of(builder, index)};
    if (builder->indexed)
        sources[COLOUR].kind = LAYER_INDICES;
    else if (replacement.glow.pixels && !liquid)
        sources[GLOW] = (LayerSource){LAYER_GLOW, replacement.glow};
    else if (fence && texels_have_fullbright(colour, true))
        sources[GLOW] = (LayerSource){LAYER_FENCE_GLOW, colour};
    else if (!fence && !liquid && texels_have_fullbright(colour, false))
        sources[COLOUR].kind = LAYER_LIT_MASK;
}

static BrushArray *find_array(BrushTextures *textures, BrushArray wanted)
{
    for (size_t i = 0; i < textures->arrays.count; i++) {
        BrushArray *array = &textures->arrays.items[i];
        if (!array->is_sky && array->layers < MAX_LAYERS && extent_equal(array->size, wanted.size) &&
            extent_equal(array->glow_size, wanted.glow_size) &&
            extent_equal(array->normal_map_size, wanted.normal_map_size) &&
            array->normal_map_kind == wanted.normal_map_kind)
            return array;
    }
    BrushArray *array = array_add(&textures->arrays, 1);
    if (!array)
        return NULL;
    *array = wanted;
    glGenTextures(1, &array->colour);
    if (wanted.glow_size.width > 0)
        glGenTextures(1, &array->glow);
    if (wanted.normal_map_kind != NORMAL_MAP_NONE)
        glGenTextures(1, &array->normal_map);
    return array;
}

static bool place_sky(Builder *builder, uint32_t index, Image image)
{
    BrushTexture *placed = &builder->out->textures[index];
    placed->array = (uint32_t)builder->out->arrays.count;
    BrushArray *array = array_add(&builder->out->arrays, 1);
    if (!array)
        return false;
    array->is_sky = true;
    builder->out->sky = placed;
    const bool stacked = builder->bsp->textures[index].stacked && image.width <= image.height;
    array->colour = sky_create_layers(builder->gpu, image, stacked, &placed->flat_colour);
    return array->colour != 0;
}

static bool place_texture(Builder *builder, uint32_t index)
{
    BrushTexture *placed = &builder->out->textures[index];
    const uint16_t kind = builder->bsp->textures[index].kind;
    LayerSource sources[SOURCES];
    choose_images(builder, index, sources);
    int repeats[2] = {1, 1};
    placed->repeats[0] = placed->repeats[1] = 1;
    if (kind == SURFACE_SKY)
        return place_sky(builder, index, sources[COLOUR].image);

    /* The warp is worked out in a liquid's own size. */
    if (!(kind & SURFACE_LIQUID))
        choose_repeats(sources[COLOUR].image, repeats);
    if (fits(builder->gpu, sources[COLOUR].image, repeats) && fits(builder->gpu, sources[GLOW].image, repeats) &&
        fits(builder->gpu, sources[NORMAL_MAP].image, repeats)) {
        placed->repeats[0] = repeats[0];
        placed->repeats[1] = repeats[1];
    }
    for (int i = 0; i < SOURCES; i++)
        sources[i].size = layer_size(builder->gpu, sources[i].image, placed->repeats);
    BrushArray *array = find_array(builder->out, (BrushArray){sources[COLOUR].size, sources[GLOW].size,
                                                              sources[NORMAL_MAP].size, normal_map_of(builder, index)});
    if (!array)
        return false;
    placed->array = (uint32_t)(array - builder->out->arrays.items);
    placed->layer = (uint32_t)array->layers++;
    const GLuint names[SOURCES] = {array->colour, array->glow, array->normal_map};
    for (int i = 0; i < SOURCES; i++)
        if (names[i] && !array_push(&builder->jobs, (LayerJob){sources[i], names[i], (int)placed->layer}))
            return false;
    return true;
}

/* An animated texture has a group to itself, since each draw chooses its frame. */
static bool find_groups(const Bsp *bsp, BrushTextures *out)
{
    enum { KINDS = 7 };
    uint32_t *firsts = calloc(out->arrays.count * KINDS + 1, sizeof *firsts);
    for (uint32_t i = 0; firsts && i < bsp->texture_count; i++) {
        BrushTexture *texture = &out->textures[i];
        texture->group = i;
        if (!texture->used || brush_texture_animates(&bsp->textures[i]))
            continue;
        size_t kind = 0;
        while (bsp->textures[i].kind >> kind)
            kind++;
        uint32_t *first = &firsts[(size_t)texture->array * KINDS + kind];
        if (*first == 0)
            *first = i + 1;
        texture->group = *first - 1;
    }
    const bool found = firsts != NULL;
    free(firsts);
    return found;
}

static void allocate_levels(Builder *builder, GLuint texture, Extent size, int layers)
{
    const int levels = brush_texels_levels(size, builder->indexed);
    gpu_edit_texture(builder->gpu, GL_TEXTURE_2D_ARRAY, &texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, levels - 1);
    for (int level = 0; level < levels; level++) {
        const Extent at = brush_texels_level_size(size, level);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, builder->indexed ? GL_R8 : GL_RGBA8, at.width, at.height, layers, 0,
                     builder->indexed ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    }
}

static void make_layer(void *context, size_t index)
{
    const Builder *builder = context;
    const LayerJob *job = &builder->jobs.items[builder->first_job + index];
    brush_texels_make(&job->source, &builder->gpu->palette, builder->texels.items + job->offset);
}

static void upload_layer(Builder *builder, LayerJob *job)
{
    const uint8_t *texels = builder->texels.items + job->offset;
    gpu_edit_texture(builder->gpu, GL_TEXTURE_2D_ARRAY, &job->texture);
    for (int level = 0; level < brush_texels_levels(job->source.size, builder->indexed); level++) {
        const Extent at = brush_texels_level_size(job->source.size, level);
        const size_t bytes = (size_t)at.width * (size_t)at.height * (builder->indexed ? 1 : 4);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, job->layer, at.width, at.height, 1,
                        builder->indexed ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, texels);
        builder->gpu->stats.bytes_uploaded += bytes;
        texels += bytes;
    }
}

static bool fill_arrays(Builder *builder)
{
    for (size_t i = 0; i < builder->out->arrays.count; i++) {
        const BrushArray *array = &builder->out->arrays.items[i];
        if (!array->is_sky)
            allocate_levels(builder, array->colour, array->size, array->layers);
        if (array->glow)
            allocate_levels(builder, array->glow, array->glow_size, array->layers);
        if (array->normal_map)
            allocate_levels(builder, array->normal_map, array->normal_map_size, array->layers);
    }
    while (builder->first_job < builder->jobs.count) {
        size_t end = builder->first_job, bytes = 0;
        for (; end < builder->jobs.count && bytes < BATCH_BYTES; end++) {
            builder->jobs.items[end].offset = bytes;
            bytes += brush_texels_room(&builder->jobs.items[end].source);
        }
        if (!array_reserve(&builder->texels, bytes))
            return false;
        jobs_run(&builder->gpu->jobs, make_layer, builder, end - builder->first_job);
        for (; builder->first_job < end; builder->first_job++)
            upload_layer(builder, &builder->jobs.items[builder->first_job]);
    }
    return true;
}

bool brush_textures_create(BrushTextures *textures, Gpu *gpu, const Bsp *bsp, const Replacement *replacements,
                           bool indexed, Error *error)
{
    Builder builder = {gpu, bsp, indexed ? NULL : replacements, indexed, textures};
    textures->textures = calloc(bsp->texture_count, sizeof *textures->textures);
    if (!textures->textures)
        return error_out_of_memory(error);
    mark_used(bsp, textures->textures);
    bool ok = true;
    for (uint32_t i = 0; ok && i < bsp->texture_count; i++)
        ok = !textures->textures[i].used || place_texture(&builder, i);
    ok = ok && find_groups(bsp, textures) && fill_arrays(&builder);
    array_free(&builder.jobs);
    array_free(&builder.texels);
    return ok || error_out_of_memory(error);
}

void brush_textures_free(BrushTextures *textures, Gpu *gpu)
{
    for (size_t i = 0; i < textures->arrays.count; i++) {
        gpu_delete_texture(gpu, &textures->arrays.items[i].colour);
        gpu_delete_texture(gpu, &textures->arrays.items[i].glow);
        gpu_delete_texture(gpu, &textures->arrays.items[i].normal_map);
    }
    array_free(&textures->arrays);
    free(textures->textures);
    textures->textures = NULL;
}
